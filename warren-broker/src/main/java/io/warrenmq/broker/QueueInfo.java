package io.warrenmq.broker;

import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueStats;

/** A queue at one moment. */
public record QueueInfo(
    String virtualHost, String name, long ready, long unacknowledged, int consumers) {
  static QueueInfo of(Queue queue) {
    QueueStats stats = queue.stats();
    return new QueueInfo(
        queue.resource().virtualHost(),
        queue.name(),
        stats.ready(),
        stats.unacknowledged(),
        stats.consumers());
  }
}
