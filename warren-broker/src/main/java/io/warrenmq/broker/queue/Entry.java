package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Properties;
import io.warrenmq.broker.protocol.Property;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A message's place in one queue. The queue's lock guards it, except that between delivery and
 * settlement it belongs to the channel.
 */
public final class Entry {
  private static final int OWN_BYTES = 80;
  private static final int MESSAGE_OVERHEAD_BYTES = 64;

  final Queue queue;
  final Lane lane;
  final long sequence;
  final int bodySize;
  final long deadlineMillis;

  /** Null if it was dropped to save memory, and must be read from the store. */
  @Nullable Message message;

  boolean stored;
  boolean redelivered;
  int returns;

  // Of the current delivery.
  @Nullable Consumer consumer;
  boolean taken;
  boolean unloadOnceSent;
  boolean usesSharedPrefetch;

  Entry(Queue queue, Lane lane, long sequence, Message message) {
    this.queue = queue;
    this.lane = lane;
    this.sequence = sequence;
    this.message = message;
    this.bodySize = message.bodySize();
    this.deadlineMillis = queue.settings().deadlineOf(message);
  }

  /** About how much heap it holds. */
  int weight() {
    return OWN_BYTES + (message == null ? 0 : MESSAGE_OVERHEAD_BYTES + message.content().length);
  }

  public Queue queue() {
    return queue;
  }

  /** Null after a {@code basic.get}. */
  public @Nullable Consumer consumer() {
    return consumer;
  }

  public boolean redelivered() {
    return redelivered;
  }

  /** Before a requeue: it was only looked at, which counts as no delivery. */
  public void unsee() {
    taken = false;
  }

  /** The message as the client is to get it. To be called once for each delivery. */
  public Message send() {
    Message sent = Objects.requireNonNull(message).withoutBcc();
    if (unloadOnceSent) {
      queue.unload(this);
    }
    if (returns == 0 || !queue.settings().quorum()) {
      return sent;
    }
    Properties properties = sent.properties();
    return sent.with(
        properties.with(Property.HEADERS, properties.headers().with("x-delivery-count", returns)));
  }
}
