package io.warrenmq.broker.queue;

/**
 * A queue at one moment.
 *
 * @param readyBytes the bodies of the ready messages
 * @param heapBytes about how much memory its messages take
 * @param published since the broker started, like the three after it
 */
public record QueueStats(
    long ready,
    long unacknowledged,
    long readyBytes,
    long heapBytes,
    int consumers,
    long published,
    long delivered,
    long acknowledged,
    long redelivered) {
  public static final QueueStats NONE = new QueueStats(0, 0, 0, 0, 0, 0, 0, 0, 0);

  public QueueStats plus(QueueStats other) {
    return new QueueStats(
        ready + other.ready,
        unacknowledged + other.unacknowledged,
        readyBytes + other.readyBytes,
        heapBytes + other.heapBytes,
        consumers + other.consumers,
        published + other.published,
        delivered + other.delivered,
        acknowledged + other.acknowledged,
        redelivered + other.redelivered);
  }

  /** What still counts once the queue is deleted. */
  public QueueStats history() {
    return new QueueStats(0, 0, 0, 0, 0, published, delivered, acknowledged, redelivered);
  }
}
