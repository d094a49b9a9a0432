package io.warrenmq.server.api;

import static io.warrenmq.server.json.Json.object;

import io.warrenmq.broker.Counts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Counts and rates as JSON. A rate is the change since the last request for the same thing, so that
 * a broker that nobody watches does no work for it.
 */
final class Traffic {
  private static final long SHORTEST_NANOS = 1_000_000_000L;
  private static final long FORGOTTEN_NANOS = 600_000_000_000L;

  private record Sample(long nanos, Counts counts) {}

  private record Interval(Sample from, Sample to) {
    Map<String, Double> rate(ToLongFunction<Counts> count) {
      long change = Math.max(0, count.applyAsLong(to.counts) - count.applyAsLong(from.counts));
      return Map.of("rate", Math.round(change * 1e10 / Math.max(1, to.nanos - from.nanos)) / 10.0);
    }
  }

  private final Map<List<String>, Interval> latest = new HashMap<>();
  private long sweptNanos = System.nanoTime();

  /** The depths, and the rates under {@code message_stats}. */
  Map<String, @Nullable Object> of(Counts counts, String... key) {
    Interval interval = advance(List.of(key), new Sample(System.nanoTime(), counts));
    return object(
        "messages", counts.ready() + counts.unacknowledged(),
        "messages_ready", counts.ready(),
        "messages_unacknowledged", counts.unacknowledged(),
        "message_stats",
            object(
                "publish", counts.published(),
                "publish_details", interval.rate(Counts::published),
                "deliver_get", counts.delivered(),
                "deliver_get_details", interval.rate(Counts::delivered),
                "ack", counts.acknowledged(),
                "ack_details", interval.rate(Counts::acknowledged),
                "redeliver", counts.redelivered(),
                "redeliver_details", interval.rate(Counts::redelivered)));
  }

  private synchronized Interval advance(List<String> key, Sample now) {
    if (now.nanos - sweptNanos > FORGOTTEN_NANOS) {
      sweptNanos = now.nanos;
      latest.values().removeIf(old -> now.nanos - old.to.nanos > FORGOTTEN_NANOS);
    }
    return latest.merge(
        key,
        new Interval(now, now),
        (last, _) ->
            now.nanos - last.to.nanos < SHORTEST_NANOS ? last : new Interval(last.to, now));
  }
}
