package io.warrenmq.client;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Wakes the callers whose sends have ended, no more at once than there are cores to run them. Each
 * wakes the next, which costs less than the I/O thread rousing an idle core for every one. What
 * they send next is gathered until the last is awake, so that it shares one write and one sync.
 */
final class WakeUps {
  /** So that the broker does not idle while thousands of callers wake. */
  static final int MOST_GATHERED = 64;

  private final int atOnce;

  // Guarded by this.
  private final Deque<CountDownLatch> waiting = new ArrayDeque<>();
  private final List<Runnable> gathered = new ArrayList<>();
  private int waking;
  private boolean gathering;

  WakeUps(int atOnce) {
    this.atOnce = atOnce;
  }

  /** Starts a send that its caller will wait for: now, or on the thread of a later caller. */
  void startWithOthers(Runnable send) {
    List<Runnable> due;
    synchronized (this) {
      gathered.add(send);
      due = takeDue();
    }
    due.forEach(Runnable::run);
  }

  /** Opens the latch soon. Its caller must then call {@link #passOn}, before anything else. */
  void add(CountDownLatch caller) {
    synchronized (this) {
      if (waking == atOnce) {
        waiting.add(caller);
        gathering = true;
        return;
      }
      waking++;
    }
    caller.countDown();
  }

  void passOn() {
    CountDownLatch next;
    List<Runnable> due;
    synchronized (this) {
      next = waiting.poll();
      if (next == null) {
        waking = Math.max(0, waking - 1);
        gathering &= waking > 0;
      }
      due = takeDue();
    }
    if (next != null) {
      next.countDown();
    }
    due.forEach(Runnable::run);
  }

  /** So that a caller who gets no time to run, as at a breakpoint, holds up nobody for long. */
  void wakeAll() {
    List<Runnable> due;
    synchronized (this) {
      waiting.forEach(CountDownLatch::countDown);
      waiting.clear();
      waking = 0;
      gathering = false;
      due = takeDue();
    }
    due.forEach(Runnable::run);
  }

  private List<Runnable> takeDue() {
    if (gathering && gathered.size() < MOST_GATHERED) {
      return List.of();
    }
    List<Runnable> due = List.copyOf(gathered);
    gathered.clear();
    return due;
  }
}
