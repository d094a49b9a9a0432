package io.warrenmq.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A moment by which a wait must end. */
record Deadline(long nanos) {
  private static final long POLL_NANOS = 1_000_000;

  static Deadline after(Duration duration) {
    return new Deadline(System.nanoTime() + duration.toNanos());
  }

  long remainingNanos() {
    return Math.max(0, nanos - System.nanoTime());
  }

  /**
   * Polls, which suits the rare waits of shutting down. An interrupt ends the wait and stays set.
   */
  void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()
        && remainingNanos() > 0
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Waits for a future that is sure to end, and throws its failure as it is. */
  static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
