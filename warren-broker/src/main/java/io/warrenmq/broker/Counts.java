package io.warrenmq.broker;

import io.warrenmq.broker.queue.QueueStats;

/**
 * The messages of a queue, or of all queues in a virtual host.
 *
 * @param readyBytes the bodies of the ready ones
 * @param published since the broker started, like the three after it. A message counts once for
 *     each queue that it reached.
 */
public record Counts(
    long ready,
    long unacknowledged,
    long readyBytes,
    int consumers,
    long published,
    long delivered,
    long acknowledged,
    long redelivered) {

  static Counts of(QueueStats stats) {
    return new Counts(
        stats.ready(),
        stats.unacknowledged(),
        stats.readyBytes(),
        stats.consumers(),
        stats.published(),
        stats.delivered(),
        stats.acknowledged(),
        stats.redelivered());
  }
}
