package io.warrenmq.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The client's threads above the transport: a timer, a pool, and the runner of users' callbacks.
 */
final class Threads {
  private static final Logger LOG = LoggerFactory.getLogger(Threads.class);
  private static final Duration STUCK_AFTER = Duration.ofMillis(5);

  /** Fewer callbacks than this between two looks means that they block. */
  private static final long SLOW_PER_RUNNER = 25;

  private static final int MOST_RUNNERS_WHEN_SLOW = 16;
  private static final ThreadLocal<Boolean> IN_CALLBACK = ThreadLocal.withInitial(() -> false);

  final ExecutorService pool = Executors.newCachedThreadPool(named("warren-worker-"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, named("warren-timer-"));

  // Guarded by the deque.
  private final Deque<Runnable> callbacks = new ArrayDeque<>();
  private int runners;
  private long taken;
  private boolean watching;

  /**
   * Whether this thread is running a handler or a callback, and so must not wait for those to end.
   */
  static boolean inCallback() {
    return IN_CALLBACK.get();
  }

  static void runAsCallback(Runnable work) {
    boolean outer = IN_CALLBACK.get();
    IN_CALLBACK.set(true);
    try {
      work.run();
    } finally {
      IN_CALLBACK.set(outer);
    }
  }

  /** Runs a user's callback, whose failure must not touch the work around it. */
  static void guarded(Runnable callback) {
    try {
      callback.run();
    } catch (Throwable e) {
      LOG.error("A callback threw", e);
    }
  }

  /** Runs a quick task later, unless the client is closed by then. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
  void schedule(Duration delay, Runnable task) {
    try {
      timer.schedule(() -> guarded(task), delay.toNanos(), NANOSECONDS);
    } catch (RejectedExecutionException e) {
      LOG.debug("Not scheduled, as the client is closed", e);
    }
  }

  /** As {@link #schedule}, for a task that may block. */
  void scheduleBlocking(Duration delay, Runnable task) {
    schedule(
        delay,
        () -> {
          try {
            pool.execute(task);
          } catch (RejectedExecutionException e) {
            LOG.debug("Not run, as the client has closed meanwhile", e);
          }
        });
  }

  /**
   * Runs code that may block. One thread works through all that waits, which costs one hand-over
   * for a whole batch of confirms. More join in when it is slow, and without limit when it is
   * stuck, for it may be waiting for a callback behind it.
   */
  void callback(Runnable callback) {
    synchronized (callbacks) {
      callbacks.add(callback);
      if (runners > 0) {
        watch();
        return;
      }
      runners++;
    }
    startRunner();
  }

  boolean callbacksIdle() {
    synchronized (callbacks) {
      return runners == 0;
    }
  }

  void close() {
    // The last futures were failed just now, and a stuck callback must not keep them from ending.
    Deadline.after(Duration.ofSeconds(1)).await(this::callbacksIdle);
    timer.shutdownNow();
    pool.shutdownNow();
  }

  private void watch() {
    if (!watching) {
      watching = true;
      long before = taken;
      schedule(STUCK_AFTER, () -> relieveIfStuck(before));
    }
  }

  private void relieveIfStuck(long takenBefore) {
    int more;
    synchronized (callbacks) {
      watching = false;
      long progress = taken - takenBefore;
      boolean slow =
          runners < MOST_RUNNERS_WHEN_SLOW
              && progress < SLOW_PER_RUNNER * runners
              && progress < callbacks.size();
      more = progress == 0 || slow ? Math.min(runners, callbacks.size()) : 0;
      runners += more;
      if (!callbacks.isEmpty()) {
        watch();
      }
    }
    for (int i = 0; i < more; i++) {
      startRunner();
    }
  }

  private void startRunner() {
    try {
      pool.execute(() -> runAsCallback(this::runCallbacks));
    } catch (RejectedExecutionException closed) {
      runCallbacks();
    }
  }

  private void runCallbacks() {
    while (true) {
      Runnable next;
      synchronized (callbacks) {
        next = callbacks.poll();
        if (next == null) {
          runners--;
          return;
        }
        taken++;
        if (!callbacks.isEmpty()) {
          watch();
        }
      }
      guarded(next);
    }
  }

  /** Not daemons: a program that only listens stays alive until it closes its client. */
  private static ThreadFactory named(String prefix) {
    return Thread.ofPlatform().name(prefix, 1).daemon(false).factory();
  }
}
