package io.warrenmq.junit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** The system's time, plus however far a test has moved it. */
final class MovableClock implements InstantSource {
  private static final long MOST_STEPS = 100_000;

  private volatile long offsetMillis;
  private volatile @Nullable Thread mover;
  // Read only by the mover.
  private long moversOffsetMillis;

  @Override
  public long millis() {
    return System.currentTimeMillis()
        + (Thread.currentThread().equals(mover) ? moversOffsetMillis : offsetMillis);
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(millis());
  }

  /**
   * Moves in steps, since one expiry may start the next, as when a message passes through several
   * queues. Other threads see a step only once its timers have run, or the clock could run ahead of
   * a timer that one of them has taken.
   */
  synchronized void advance(Duration duration, Runnable runTimers) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("The clock moves only forward, not by " + duration);
    }
    long end = offsetMillis + duration.toMillis();
    long step = duration.toMillis() / MOST_STEPS + 1;
    moversOffsetMillis = offsetMillis;
    mover = Thread.currentThread();
    try {
      while (moversOffsetMillis < end) {
        moversOffsetMillis = Math.min(end, moversOffsetMillis + step);
        runTimers.run();
        offsetMillis = moversOffsetMillis;
      }
    } finally {
      mover = null;
    }
  }
}
