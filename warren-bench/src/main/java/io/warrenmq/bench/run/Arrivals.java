package io.warrenmq.bench.run;

import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;

/**
 * Shows in constant memory that the messages numbered from 0 arrived once each, in any order: the
 * sum of their scrambled numbers can hardly come out right otherwise. Thread-safe.
 */
public final class Arrivals {
  private final LongAdder count = new LongAdder();
  private final LongAdder fingerprint = new LongAdder();

  public void add(long number) {
    fingerprint.add(scramble(number));
    count.increment();
  }

  public long count() {
    return count.sum();
  }

  /** Waits for this many messages, and throws unless they are those that were sent. */
  public void verify(Crew crew, long sent) throws InterruptedException {
    crew.await("messages arrived", this::count, sent);
    if (fingerprint.sum() != LongStream.range(0, sent).map(Arrivals::scramble).sum()) {
      throw new IllegalStateException(
          "the " + count() + " messages that arrived are not the " + sent + " that were sent");
    }
  }

  private static long scramble(long number) {
    long mixed = (number + 1) * 0x9E3779B97F4A7C15L;
    return (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
  }
}
