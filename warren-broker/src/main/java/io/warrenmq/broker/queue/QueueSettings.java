package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import org.jspecify.annotations.Nullable;

/** How a queue behaves. A time or a limit that is not set is {@link Long#MAX_VALUE}. */
public record QueueSettings(
    boolean quorum,
    long messageTtlMillis,
    long expiresMillis,
    long maxLength,
    long maxBytes,
    Overflow overflow,
    int maxPriority,
    @Nullable String deadLetterExchange,
    @Nullable String deadLetterRoutingKey,
    boolean deadLetterAtLeastOnce,
    long deliveryLimit,
    boolean singleActiveConsumer,
    long ackTimeoutMillis) {

  private static final long UNSET = Long.MAX_VALUE;
  private static final int QUORUM_DELIVERY_LIMIT = 20;

  /** What a full queue does with one more message. */
  public enum Overflow {
    DROP_HEAD,
    REJECT_PUBLISH,
    REJECT_PUBLISH_DLX
  }

  /** From arguments that {@link QueueArguments} has checked. */
  public static QueueSettings of(FieldTable arguments) {
    boolean quorum = QueueDeclaration.QUORUM.equals(arguments.text("x-queue-type"));
    Overflow overflow =
        switch (arguments.text("x-overflow", "drop-head")) {
          case "reject-publish" -> Overflow.REJECT_PUBLISH;
          case "reject-publish-dlx" -> quorum ? Overflow.DROP_HEAD : Overflow.REJECT_PUBLISH_DLX;
          default -> Overflow.DROP_HEAD;
        };
    long deliveryLimit = quorum ? arguments.number("x-delivery-limit", QUORUM_DELIVERY_LIMIT) : -1;
    long maxPriority = arguments.number("x-max-priority", -1);
    return new QueueSettings(
        quorum,
        arguments.number("x-message-ttl", UNSET),
        arguments.number("x-expires", UNSET),
        arguments.number("x-max-length", UNSET),
        arguments.number("x-max-length-bytes", UNSET),
        overflow,
        quorum || maxPriority == 0 ? 1 : (int) Math.max(0, maxPriority),
        arguments.text("x-dead-letter-exchange"),
        arguments.text("x-dead-letter-routing-key"),
        quorum
            && overflow == Overflow.REJECT_PUBLISH
            && "at-least-once".equals(arguments.text("x-dead-letter-strategy")),
        deliveryLimit < 0 ? UNSET : deliveryLimit,
        arguments.flag("x-single-active-consumer"),
        arguments.number("x-consumer-timeout", UNSET));
  }

  /** Which of the queue's lanes takes the message. A quorum queue has two. */
  int laneOf(Message message) {
    return quorum ? (message.priority() > 4 ? 1 : 0) : Math.min(message.priority(), maxPriority);
  }

  long deadlineOf(Message message) {
    long ttl = Math.min(messageTtlMillis, message.ttlMillis());
    if (ttl == UNSET) {
      return Message.NEVER;
    }
    // The time of receipt is rounded down, and nothing may expire early.
    return message.receivedAtMillis() + ttl + Long.signum(ttl);
  }

  boolean exceededBy(long count, long bodyBytes) {
    return count > maxLength || bodyBytes > maxBytes;
  }
}
