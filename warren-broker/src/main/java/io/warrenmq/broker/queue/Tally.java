package io.warrenmq.broker.queue;

/** The totals of a queue's ready messages, which its lanes keep together. */
final class Tally {
  long count;
  long bodyBytes;

  /** The heap that those in memory take. */
  long weight;
}
