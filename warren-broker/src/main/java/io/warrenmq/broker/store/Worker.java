package io.warrenmq.broker.store;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A thread that repeats a step. Given the time, a step says how many nanoseconds it can rest. */
final class Worker {
  static final long UNTIL_WOKEN = Long.MAX_VALUE;

  private volatile @Nullable Thread thread;
  private volatile boolean stopping;

  void start(String name, LongUnaryOperator step, Runnable last) {
    Thread started =
        Thread.ofPlatform()
            .name(name)
            .daemon()
            .unstarted(() -> {
              while (!stopping) {
                LockSupport.parkNanos(step.applyAsLong(System.nanoTime()));
              }
              last.run();
            });
    thread = started;
    started.start();
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  /** Waits for the thread's last action, even if interrupted. Returns false if it never started. */
  boolean stop() {
    Thread running = thread;
    if (running == null) {
      return false;
    }
    stopping = true;
    boolean interrupted = false;
    while (running.isAlive()) {
      // Again and again, since a lock that the step waits for can use up a wake-up.
      wake();
      try {
        running.join(10);
      } catch (InterruptedException later) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return true;
  }
}
