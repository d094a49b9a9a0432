package io.warrenmq.client;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The unfinished sends of a client: bounds their number and size, and ends each at its deadline.
 */
final class InFlight {
  /** One sweep over all sends is far cheaper than a timer for each. */
  private static final Duration SWEEP = Duration.ofMillis(20);

  final WakeUps wakeUps = new WakeUps(Runtime.getRuntime().availableProcessors());

  private final int maxSends;
  private final long maxBytes;
  private final Threads threads;
  private final Supplier<Optional<String>> problem;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition room = lock.newCondition();
  private final SendList sends = new SendList();
  private int limitedSends;
  private long limitedBytes;
  private boolean sweeping;

  /** No send expires before this, so until then a sweep need not look at any. */
  private long earliestDeadlineNanos;

  private volatile boolean closed;

  InFlight(int maxSends, long maxBytes, Threads threads, Supplier<Optional<String>> problem) {
    this.maxSends = maxSends;
    this.maxBytes = maxBytes;
    this.threads = threads;
    this.problem = problem;
  }

  /** Waits for room until the send's deadline. If it returns false, the send has failed. */
  boolean add(PendingSend send) {
    return add(send, true);
  }

  /** For sends that something else bounds. */
  boolean addUnlimited(PendingSend send) {
    return add(send, false);
  }

  private boolean add(PendingSend send, boolean limited) {
    String refusal;
    lock.lock();
    try {
      boolean fits = !limited || awaitRoom(send);
      if (fits && !closed) {
        register(send, limited);
        return true;
      }
      refusal =
          closed
              ? "the client is closed"
              : limitedSends
                  + " sends with "
                  + limitedBytes
                  + " bytes were still in flight at its deadline"
                  + cause();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      refusal = "the thread was interrupted";
    } finally {
      lock.unlock();
    }
    send.abandon(refusal);
    return false;
  }

  private boolean awaitRoom(PendingSend send) throws InterruptedException {

    while (!closed && isFull()) {
      if (room.awaitNanos(send.deadline.remainingNanos()) <= 0 && isFull()) {
        return false;
      }
    }
    return true;
  }

  /** The last one in may overshoot the bytes, so that small sends cannot starve a large one. */
  private boolean isFull() {
    return limitedSends >= maxSends || limitedBytes >= maxBytes;
  }

  private void register(PendingSend send, boolean limited) {
    if (sends.isEmpty() || send.deadline.nanos() - earliestDeadlineNanos < 0) {
      earliestDeadlineNanos = send.deadline.nanos();
    }
    sends.add(send);
    if (limited) {
      send.limited = true;
      limitedSends++;
      limitedBytes += send.message().body().length;
      if (!isFull()) {
        // One large send may have made room for many.
        room.signal();
      }
    }
    if (!sweeping) {
      sweeping = true;
      threads.schedule(SWEEP, this::sweep);
    }
  }

  void remove(PendingSend send) {
    lock.lock();
    try {
      if (sends.remove(send) && send.limited) {
        limitedSends--;
        limitedBytes -= send.message().body().length;
        room.signal();
      }
    } finally {
      lock.unlock();
    }
  }

  boolean isClosed() {
    return closed;
  }

  boolean isEmpty() {
    return matching(_ -> true).isEmpty();
  }

  List<PendingSend> matching(Predicate<PendingSend> test) {
    lock.lock();
    try {
      return sends.stream().filter(test).toList();
    } finally {
      lock.unlock();
    }
  }

  /** Refuses further sends, and fails those that are left. */
  void close() {
    lock.lock();
    try {
      closed = true;
      room.signalAll();
    } finally {
      lock.unlock();
    }
    matching(_ -> true).forEach(send -> send.abandon("the client was closed" + cause()));
    wakeUps.wakeAll();
  }

  private void sweep() {
    overdue().forEach(send -> send.expire(cause()));
    wakeUps.wakeAll();
    lock.lock();
    try {
      sweeping = !sends.isEmpty();
      if (sweeping) {
        threads.schedule(SWEEP, this::sweep);
      }
    } finally {
      lock.unlock();
    }
  }

  private List<PendingSend> overdue() {
    long now = System.nanoTime();
    lock.lock();
    try {
      if (now - earliestDeadlineNanos < 0) {
        return List.of();
      }
      earliestDeadlineNanos =
          now + sends.stream().mapToLong(send -> send.deadline.nanos() - now).min().orElse(0);
      return matching(send -> now - send.deadline.nanos() >= 0);
    } finally {
      lock.unlock();
    }
  }

  private String cause() {
    return problem.get().map(text -> " (" + text + ")").orElse("");
  }
}
