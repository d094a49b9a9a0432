package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The client's own headers, and the copies of a message that carry them. */
final class Headers {
  /** On a reply: why the responder failed. */
  static final String ERROR = "warren-error";

  /** On a retry or a replay: the attempts that have failed so far. */
  private static final String ATTEMPTS = "warren-attempts";

  private static final String EXCHANGE = "warren-exchange";
  private static final String ROUTING_KEY = "warren-routing-key";
  private static final String USER_ID = "warren-user-id";
  private static final String PARKED_QUEUE = "warren-parked-queue";
  private static final String PARKED_REASON = "warren-parked-reason";
  private static final String PARKED_ATTEMPTS = "warren-parked-attempts";
  private static final int CAUSES = 5;

  private Headers() {}

  static Message.Arrival arrivalOf(Message received) {
    return requireNonNull(received.arrival(), "the transport set no arrival");
  }

  /**
   * Moves a retry's bookkeeping into the arrival, so that a handler that forwards the message
   * passes none on.
   */
  static Message restore(Message received) {
    if (!(received.header(ATTEMPTS) instanceof Number failed)) {
      return received;
    }
    Message.Arrival arrival = arrivalOf(received);
    int attempt = Math.clamp(failed.longValue(), 0, Integer.MAX_VALUE - 1) + 1;
    return received.toBuilder()
        .arrival(
            new Message.Arrival(arrival.queue(), origin(received), arrival.redelivered(), attempt))
        .removeHeader(ATTEMPTS)
        .removeHeader(EXCHANGE)
        .removeHeader(ROUTING_KEY)
        .build();
  }

  static Message withAttempt(Message received, int attempt) {
    Message.Arrival arrival = arrivalOf(received);
    return received.toBuilder()
        .arrival(
            new Message.Arrival(arrival.queue(), arrival.sentTo(), arrival.redelivered(), attempt))
        .build();
  }

  static Message forRetry(Message received) {
    return copy(received, arrivalOf(received).sentTo())
        .header(ATTEMPTS, arrivalOf(received).attempt())
        .build();
  }

  static Message forParking(Message received, String queue, String reason) {
    return copy(received, arrivalOf(received).sentTo())
        .header(PARKED_QUEUE, queue)
        .header(PARKED_REASON, shortened(reason))
        .header(PARKED_ATTEMPTS, arrivalOf(received).attempt())
        .build();
  }

  static Message forReplay(Message parked) {
    return copy(parked, origin(parked))
        .header(ATTEMPTS, 0)
        .removeHeader(PARKED_QUEUE)
        .removeHeader(PARKED_REASON)
        .removeHeader(PARKED_ATTEMPTS)
        .build();
  }

  /** Reads why a listener parked a message or the broker dead-lettered it, if either did. */
  static Optional<ParkedMessage> asParked(Message message) {
    if (message.header(PARKED_QUEUE) instanceof String queue) {
      int attempts = message.header(PARKED_ATTEMPTS) instanceof Number count ? count.intValue() : 0;
      return Optional.of(
          new ParkedMessage(
              message, queue, String.valueOf(message.header(PARKED_REASON)), attempts));
    }
    Map<?, ?> death = lastDeath(message);
    return death.get("queue") instanceof String queue
        ? Optional.of(new ParkedMessage(message, queue, String.valueOf(death.get("reason")), 0))
        : Optional.empty();
  }

  /** A failure and its causes, short enough for a header and a log line. */
  static String describe(Throwable failure) {
    return shortened(
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .limit(CAUSES)
            .map(cause -> shortened(cause.toString()))
            .collect(Collectors.joining("; caused by ")));
  }

  /** Text from outside, made safe for one line of a log. */
  static String oneLine(@Nullable String text) {
    return String.valueOf(text).replaceAll("\\p{Cntrl}+", " ");
  }

  private static String shortened(String text) {
    return oneLine(
        text.length() <= Limits.REASON_CHARS
            ? text
            : text.substring(0, Limits.REASON_CHARS - 3) + "...");
  }

  private static Message.Builder copy(Message received, Destination origin) {
    // An expiry would drop the copy, CC would route it to other queues again, and the broker
    // refuses another user's id.
    Message.Builder copy =
        received.toBuilder()
            .expiration(null)
            .userId(null)
            .removeHeader("CC")
            .removeHeader("x-delivery-count")
            .header(EXCHANGE, origin.exchange())
            .header(ROUTING_KEY, origin.routingKey());
    return received.userId() == null ? copy : copy.header(USER_ID, received.userId());
  }

  private static Destination origin(Message message) {
    if (message.header(EXCHANGE) instanceof String exchange
        && message.header(ROUTING_KEY) instanceof String key) {
      return destinationOr(exchange, key, message);
    }
    Map<?, ?> death = lastDeath(message);
    if (death.get("exchange") instanceof String exchange
        && death.get("routing-keys") instanceof List<?> keys
        && !keys.isEmpty()) {
      return destinationOr(exchange, String.valueOf(keys.getFirst()), message);
    }
    return arrivalOf(message).sentTo();
  }

  /** Any sender can write these headers, and nonsense in them must not stop a listener. */
  private static Destination destinationOr(String exchange, String key, Message message) {
    try {
      return new Destination(exchange, key);
    } catch (IllegalArgumentException tooLong) {
      return arrivalOf(message).sentTo();
    }
  }

  private static Map<?, ?> lastDeath(Message message) {
    return message.header("x-death") instanceof List<?> deaths
            && !deaths.isEmpty()
            && deaths.getFirst() instanceof Map<?, ?> death
        ? death
        : Map.of();
  }
}
