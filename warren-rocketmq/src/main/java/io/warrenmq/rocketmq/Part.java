package io.warrenmq.rocketmq;

import java.util.Comparator;
import org.apache.rocketmq.common.message.MessageQueue;

/**
 * What RocketMQ calls a message queue: one ordered part of a topic, on the master at an address.
 */
record Part(String topic, String broker, int id, String address) {
  static final Comparator<Part> ORDER =
      Comparator.comparing(Part::topic).thenComparing(Part::broker).thenComparingInt(Part::id);

  MessageQueue queue() {
    return new MessageQueue(topic, broker, id);
  }
}
