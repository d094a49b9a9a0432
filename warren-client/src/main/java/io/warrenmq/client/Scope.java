package io.warrenmq.client;

import io.warrenmq.client.spi.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The dedicated channel of an {@code invoke} or a transaction, and the outcomes of the sends on it.
 */
final class Scope {
  final Session session;
  final boolean transactional;

  /**
   * Replies come back on the scope's channel, so it stays open for them. Used by the scope's
   * thread.
   */
  final List<CompletableFuture<?>> replies = new ArrayList<>();

  private final @Nullable ConfirmCallback onAck;
  private final @Nullable ConfirmCallback onNack;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition quiet = lock.newCondition();
  private int pending;
  private int failures;
  private @Nullable WarrenException firstFailure;

  private Scope(
      Session session,
      boolean transactional,
      @Nullable ConfirmCallback onAck,
      @Nullable ConfirmCallback onNack) {
    this.session = session;
    this.transactional = transactional;
    this.onAck = onAck;
    this.onNack = onNack;
  }

  static <T extends @Nullable Object> T run(
      Core core,
      boolean transactional,
      @Nullable ConfirmCallback onAck,
      @Nullable ConfirmCallback onNack,
      Supplier<T> work) {
    if (core.scope.get() != null) {
      throw new IllegalStateException("invoke and transaction cannot be nested");
    }
    try (Session session = core.transport.openSession(transactional)) {
      Scope scope = new Scope(session, transactional, onAck, onNack);
      core.scope.set(scope);
      try {
        return transactional ? scope.transact(work) : scope.invoke(work);
      } finally {
        core.scope.remove();
      }
    }
  }

  private <T extends @Nullable Object> T invoke(Supplier<T> work) {
    T result;
    try {
      result = work.get();
    } finally {
      // Even after a throw: closing the channel now would leave these sends' outcomes unknown.
      awaitQuiet(Limits.MAX_DURATION);
      replies.forEach(reply -> reply.handle((_, _) -> true).join());
    }
    if (onNack == null) {
      throwFailure();
    }
    return result;
  }

  private <T extends @Nullable Object> T transact(Supplier<T> work) {
    T result = work.get();
    throwFailure();
    session.commit();
    awaitQuiet(Limits.MAX_DURATION);
    throwFailure();
    return result;
  }

  boolean hasCallbacks() {
    return onAck != null || onNack != null;
  }

  void report(CorrelationData correlation, Confirm confirm) {
    ConfirmCallback callback = confirm.ack() ? onAck : onNack;
    if (callback != null) {
      Threads.guarded(() -> callback.confirm(correlation, confirm));
    }
  }

  void started() {
    lock.lock();
    try {
      pending++;
    } finally {
      lock.unlock();
    }
  }

  void ended(@Nullable WarrenException failure) {
    lock.lock();
    try {
      if (failure != null && failures++ == 0) {
        firstFailure = failure;
      }
      if (--pending == 0) {
        quiet.signalAll();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits for the sends so far, and takes the first failure since the last call. */
  @Nullable WarrenException awaitConfirms(Duration timeout) {
    if (transactional) {
      throw new IllegalStateException(
          "A transaction has no confirms to wait for: its commit confirms it");
    }
    awaitQuiet(timeout);
    return takeFailure();
  }

  private void throwFailure() {
    WarrenException failure = takeFailure();
    if (failure != null) {
      throw failure;
    }
  }

  private @Nullable WarrenException takeFailure() {
    lock.lock();
    try {
      WarrenException first = firstFailure;
      if (first != null) {
        first.fillInStackTrace();
        if (failures > 1) {
          first.addSuppressed(new WarrenException((failures - 1) + " more sends failed", null));
        }
      }
      firstFailure = null;
      failures = 0;
      return first;
    } finally {
      lock.unlock();
    }
  }

  private void awaitQuiet(Duration timeout) {
    Deadline deadline = Deadline.after(Limits.checkDuration("timeout", timeout));
    lock.lock();
    try {
      while (pending > 0) {
        if (quiet.awaitNanos(deadline.remainingNanos()) <= 0 && pending > 0) {
          throw new OutcomeUnknownException(
              pending + " sends are unconfirmed after " + timeout.toMillis() + " ms", null);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new OutcomeUnknownException("Interrupted with " + pending + " sends unconfirmed", e);
    } finally {
      lock.unlock();
    }
  }
}
