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
    long redelivered) {}
