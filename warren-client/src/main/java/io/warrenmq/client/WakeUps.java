package io.warrenmq.client;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;

/**
 * Wakes the callers whose sends have ended, no more at once than there are cores to run them. Each
 * wakes the next, which costs less than the I/O thread rousing an idle core for every one.
 */
final class WakeUps {
  private final int atOnce;

  // Guarded by this.
  private final Deque<CountDownLatch> waiting = new ArrayDeque<>();
  private int waking;

  WakeUps(int atOnce) {
    this.atOnce = atOnce;
  }

  /** Opens the latch soon. Its caller must then call {@link #passOn}, before anything else. */
  void add(CountDownLatch caller) {
    synchronized (this) {
      if (waking == atOnce) {
        waiting.add(caller);
        return;
      }
      waking++;
    }
    caller.countDown();
  }

  void passOn() {
    CountDownLatch next;
    synchronized (this) {
      next = waiting.poll();
      if (next == null) {
        waking = Math.max(0, waking - 1);
        return;
      }
    }
    next.countDown();
  }

  /** So that a caller who gets no time to run, as at a breakpoint, holds up nobody for long. */
  synchronized void wakeAll() {
    waiting.forEach(CountDownLatch::countDown);
    waiting.clear();
    waking = 0;
  }
}
