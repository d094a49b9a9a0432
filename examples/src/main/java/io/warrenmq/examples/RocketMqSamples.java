package io.warrenmq.examples;

import io.warrenmq.client.Exchange;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.Warren;
import io.warrenmq.rocketmq.LocalTransactions;
import io.warrenmq.rocketmq.LocalTransactions.Outcome;
import java.util.Set;

/** What docs/rocketmq.md quotes. */
final class RocketMqSamples {
  private RocketMqSamples() {}

  static void payInTransaction(Warren warren, Exchange orders, Object order, Set<String> outbox) {
    LocalTransactions payments =
        LocalTransactions.register(
            warren,
            "payments",
            message ->
                outbox.contains(message.messageId()) ? Outcome.COMMITTED : Outcome.ROLLED_BACK);

    payments.send(
        orders.key("paid"),
        order,
        SendOptions.defaults(),
        message -> outbox.add(message.messageId()));
  }
}
