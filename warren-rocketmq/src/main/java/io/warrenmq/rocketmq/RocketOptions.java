package io.warrenmq.rocketmq;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.SendOptions;
import org.apache.rocketmq.common.message.MessageConst;

/** What only RocketMQ offers for a send or a binding. */
public final class RocketOptions {
  enum Extension {
    ONE_WAY
  }

  private RocketOptions() {}

  /**
   * Sends without waiting for the broker, so a loss goes unnoticed and no order is kept. Other
   * brokers refuse it.
   */
  public static SendOptions oneWay() {
    return SendOptions.defaults().extension(Extension.ONE_WAY);
  }

  /** Sets the keys by which RocketMQ's tools find a message. They arrive in the header KEYS. */
  public static SendOptions keys(String... keys) {
    return SendOptions.defaults()
        .header(MessageConst.PROPERTY_KEYS, String.join(MessageConst.KEY_SEPARATOR, keys));
  }

  /**
   * Routes the messages whose headers meet an SQL92 condition. The brokers need {@code
   * enablePropertyFilter=true}.
   */
  public static Binding sql(Queue target, Exchange source, String condition) {
    return Binding.of(target, source, "#").argument(Filter.SQL_ARGUMENT, condition);
  }
}
