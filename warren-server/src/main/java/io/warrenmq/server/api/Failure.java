package io.warrenmq.server.api;

import io.warrenmq.broker.MessageManagement.Replay;
import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.server.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Why and where a message failed: from the headers of Warren's listeners, or else from {@code
 * x-death}. Any sender can write those, so nothing here may fail on their shape.
 */
record Failure(
    String kind, String reason, Replay replay, @Nullable Object attempts, @Nullable Object time) {
  private static final String QUEUE = "warren-parked-queue";
  private static final String REASON = "warren-parked-reason";
  private static final String ATTEMPTS = "warren-parked-attempts";
  private static final String EXCHANGE = "warren-exchange";
  private static final String KEY = "warren-routing-key";

  /** Without these, a listener gives the message all its attempts again. */
  private static final Set<String> BOOKKEEPING =
      Set.of(QUEUE, REASON, ATTEMPTS, EXCHANGE, KEY, "warren-attempts", "x-delivery-count");

  static Optional<Failure> of(QueuedMessage message) {
    Map<String, @Nullable Object> headers = message.headers();
    if (headers.get(QUEUE) instanceof String queue) {
      Replay back = replay(queue, headers.get(EXCHANGE), headers.get(KEY));
      return Optional.of(
          new Failure(
              "parked", String.valueOf(headers.get(REASON)), back, headers.get(ATTEMPTS), null));
    }
    if (first(headers.get("x-death")) instanceof Map<?, ?> death
        && death.get("queue") instanceof String queue
        // A delayed message has died on its way, in one of the client's own queues.
        && !queue.startsWith("warren.delay")) {
      Replay back = replay(queue, death.get("exchange"), first(death.get("routing-keys")));
      return Optional.of(
          new Failure(
              "dead-lettered", String.valueOf(death.get("reason")), back, null, death.get("time")));
    }
    return Optional.empty();
  }

  private static Replay replay(String queue, @Nullable Object exchange, @Nullable Object key) {
    return exchange instanceof String name && key instanceof String text
        ? new Replay(queue, name, text, BOOKKEEPING)
        : new Replay(queue, "", queue, BOOKKEEPING);
  }

  private static @Nullable Object first(@Nullable Object list) {
    return list instanceof List<?> items && !items.isEmpty() ? items.getFirst() : null;
  }

  Map<String, @Nullable Object> json() {
    return Json.object(
        "kind",
        kind,
        "reason",
        reason,
        "queue",
        replay.queue(),
        "attempts",
        attempts,
        "time",
        time);
  }

  /** Messages with one id are so alike that it does not matter which of them is replayed. */
  String idOf(QueuedMessage message) {
    Map<String, @Nullable Object> properties = new TreeMap<>(message.properties());
    Map<String, @Nullable Object> headers = new TreeMap<>(message.headers());
    headers.remove("x-delivery-count");
    properties.put("headers", headers);
    return UUID.nameUUIDFromBytes(
            Json.write(List.of(properties, UUID.nameUUIDFromBytes(message.body()))))
        .toString();
  }
}
