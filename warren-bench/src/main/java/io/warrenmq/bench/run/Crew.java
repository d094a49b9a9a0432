package io.warrenmq.bench.run;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The threads and resources of one measurement. The first failure of any thread is thrown to
 * whoever waits here, so that it ends this measurement and no other. Thread-safe.
 */
public final class Crew implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Duration patience;
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();

  public Crew() {
    this(PATIENCE);
  }

  /** A crew that gives up a wait after this long without progress. */
  public Crew(Duration patience) {
    this.patience = patience;
  }

  /** Runs a task on a thread that is interrupted at close. */
  public Thread start(Task task) {
    Thread thread = Thread.ofPlatform().name("bench").daemon().unstarted(() -> attempt(task));
    owned.push(thread::interrupt);
    thread.start();
    return thread;
  }

  /** Runs the tasks side by side, and returns when all have ended. */
  public void runAll(List<Task> tasks) throws InterruptedException {
    for (Thread thread : tasks.stream().map(this::start).toList()) {
      while (thread.isAlive()) {
        thread.join(10);
        check();
      }
    }
    check();
  }

  /** Closes the resource with the crew, the newest first. */
  public <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  public void fail(Throwable cause) {
    failure.complete(cause);
  }

  /** Throws if any thread has failed. */
  public void check() {
    if (failure.isDone()) {
      throw new IllegalStateException(failure.join().toString(), failure.join());
    }
  }

  public void pause(Duration time) throws InterruptedException {
    long endNanos = System.nanoTime() + time.toNanos();
    for (long left = time.toNanos(); left > 0; left = endNanos - System.nanoTime()) {
      TimeUnit.NANOSECONDS.sleep(Math.min(left, 100_000_000));
      check();
    }
  }

  /** Waits until a count reaches its target, for as long as it keeps moving. */
  public void await(String what, LongSupplier count, long target) throws InterruptedException {
    long movedNanos = System.nanoTime();
    for (long last = -1, now; (now = count.getAsLong()) < target; last = now) {
      if (now != last) {
        movedNanos = System.nanoTime();
      } else if (System.nanoTime() - movedNanos > patience.toNanos()) {
        throw new IllegalStateException("only " + now + " of " + target + " " + what);
      }
      pause(Duration.ofMillis(2));
    }
    check();
  }

  @Override
  public void close() {
    // Threads fail as their sockets close under them, which nobody looks at any more.
    while (!owned.isEmpty()) {
      attempt(owned.pop()::close);
    }
  }

  private void attempt(Task task) {
    try {
      task.run();
    } catch (Exception | Error cause) {
      fail(cause);
    }
  }
}
