package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Incoming;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which of a listener's deliveries run, and on how many threads. A worker keeps its thread
 * for as long as there is work, so a stream of messages costs no hand-over for each.
 *
 * <p>In an ordered listener a job holds its key from its first attempt until it is settled.
 */
final class Dispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
  private static final Duration AFTER_REJECTION = Duration.ofMillis(100);

  private final Threads threads;
  private final ListenerSettings settings;
  private final Processor processor;
  private final Executor executor;
  private final boolean keyed;
  private final boolean serial;

  // Guarded by this, which is never held while other code runs.
  private final Deque<Job> unsorted = new ArrayDeque<>();
  private final Deque<Job> ready = new ArrayDeque<>();
  private final Map<Object, Deque<Job>> behindKey = new HashMap<>();
  private int workers;
  private int handling;
  private int holdingTurn;
  private boolean sorting;
  private boolean paused = true;
  private boolean wakeUpDue;
  private volatile boolean stopped;

  /** Copies and replies that are on their way, which closing waits for. */
  final AtomicInteger settling = new AtomicInteger();

  Dispatcher(Threads threads, ListenerSettings settings, Processor processor) {
    this.threads = threads;
    this.settings = settings;
    this.processor = processor;
    keyed = settings.orderKey != null;
    serial = settings.ordered && !keyed;
    // Only the pool calls a user's executor, which may block or run the task on the spot.
    Executor own = settings.executor;
    executor = own == null ? threads.pool : work -> threads.pool.execute(() -> launch(own, work));
  }

  void add(Feed.Source source, List<Incoming> deliveries) {
    long arrivedNanos = settings.batchWait.isZero() ? 0 : System.nanoTime();
    List<Job> jobs = new ArrayList<>(deliveries.size());
    deliveries.forEach(
        incoming -> jobs.add(new Job(processor, this, source, incoming, arrivedNanos)));
    change(() -> (keyed ? unsorted : ready).addAll(jobs));
  }

  synchronized void pause() {
    paused = true;
  }

  void resume() {
    change(() -> paused = false);
  }

  void stop() {
    stopped = true;
  }

  boolean isStopped() {
    return stopped;
  }

  synchronized boolean isPaused() {
    return paused;
  }

  synchronized boolean isIdle() {
    return handling == 0 && settling.get() == 0;
  }

  /** For unordered listeners, whose jobs hold no key. */
  synchronized List<Job> takeUnstarted(Feed feed) {
    List<Job> taken = ready.stream().filter(job -> job.source.feed() == feed).toList();
    ready.removeIf(job -> job.source.feed() == feed);
    return taken;
  }

  /**
   * Lets go of what the broker will deliver again, so that a paused listener does not pile it up.
   */
  void dropLost() {
    change(() -> {
      unsorted.removeIf(Job::isLost);
      behindKey.values().forEach(jobs -> jobs.removeIf(Job::isLost));
      List<Job> lost = ready.stream().filter(Job::isLost).toList();
      ready.removeIf(Job::isLost);
      lost.forEach(this::passOn);
    });
  }

  /** The job is settled, so the next one with its key may run. */
  void finished(Job job) {
    if (settings.ordered) {
      change(() -> passOn(job));
    }
  }

  /** Runs another attempt of a job that keeps its place. */
  void retryInPlace(Job failed, Job again, Duration delay) {
    if (serial) {
      // Back in line at once, so that a failed batch keeps its order; the turn is held through the
      // wait.
      change(() -> {
        Deque<Job> earlier = new ArrayDeque<>();
        while (!ready.isEmpty() && ready.peek().sequence < again.sequence) {
          earlier.push(ready.poll());
        }
        ready.push(again);
        earlier.forEach(ready::push);
      });
      threads.schedule(delay, () -> finished(failed));
    } else {
      threads.schedule(delay, () -> change(() -> ready.push(again)));
    }
  }

  private void passOn(Job job) {
    if (job.holdsTurn) {
      job.holdsTurn = false;
      holdingTurn--;
    } else if (job.key != null) {
      Job next = requireNonNull(behindKey.get(job.key)).poll();
      if (next == null) {
        behindKey.remove(job.key);
      } else {
        ready.add(next);
      }
    }
  }

  private void change(Runnable change) {
    boolean start;
    synchronized (this) {
      change.run();
      start = reserveWorker();
    }
    if (start) {
      launch(executor, this::work);
    }
  }

  /** One worker at a time is on its way; each that finds more work calls the next. */
  private boolean reserveWorker() {
    boolean wanted =
        workers == handling
            && workers < settings.concurrency
            && !paused
            && !stopped
            && (hasBatch() || canSort());
    if (wanted) {
      workers++;
    }
    return wanted;
  }

  private boolean canSort() {
    return !sorting && !unsorted.isEmpty();
  }

  private boolean hasBatch() {
    Job first = ready.peek();
    if (first == null || holdingTurn > 0) {
      return false;
    }
    long wait =
        settings.batchWait.isZero()
            ? 0
            : first.arrivedNanos + settings.batchWait.toNanos() - System.nanoTime();
    if (wait <= 0 || ready.size() >= settings.batchSize || first.isRetry()) {
      return true;
    }
    if (!wakeUpDue) {
      wakeUpDue = true;
      threads.schedule(Duration.ofNanos(wait), () -> change(() -> wakeUpDue = false));
    }
    return false;
  }

  private void launch(Executor on, Runnable work) {
    try {
      on.execute(work);
    } catch (RuntimeException e) {
      LOG.debug("The executor refused a handler, which will be offered again", e);
      threads.schedule(AFTER_REJECTION, () -> change(() -> workers--));
    }
  }

  private void work() {
    Threads.runAsCallback(() -> {
      // A user's executor gets its thread back after each handler, as other listeners may be
      // waiting for it.
      boolean more = step(false);
      while (more && settings.executor == null) {
        more = step(true);
      }
      if (more) {
        change(() -> {
          handling--;
          workers--;
        });
      }
    });
  }

  /** Runs one handler or finds one key, and returns false if there was nothing to do. */
  private boolean step(boolean afterAnother) {
    List<Job> batch = List.of();
    Job toSort = null;
    boolean helper;
    synchronized (this) {
      if (afterAnother) {
        handling--;
      }
      if (paused || stopped || !(hasBatch() || canSort())) {
        workers--;
        return false;
      }
      if (ready.isEmpty()) {
        sorting = true;
        toSort = unsorted.poll();
      } else {
        batch = takeBatch();
      }
      handling++;
      helper = reserveWorker();
    }
    if (helper) {
      launch(executor, this::work);
    }
    if (toSort == null) {
      processor.process(batch);
    } else {
      sort(toSort);
    }
    return true;
  }

  /**
   * A message that has failed before goes alone, so that it cannot take good ones with it again.
   */
  private List<Job> takeBatch() {
    List<Job> batch = new ArrayList<>(Math.min(settings.batchSize, ready.size()));
    batch.add(ready.poll());
    while (batch.size() < settings.batchSize
        && !ready.isEmpty()
        && !batch.getFirst().isRetry()
        && !ready.peek().isRetry()) {
      batch.add(ready.poll());
    }
    if (serial) {
      batch.forEach(job -> job.holdsTurn = true);
      holdingTurn = batch.size();
    }
    return batch;
  }

  /**
   * Keys are found one at a time, in the order of arrival, and here because that runs the user's
   * code.
   */
  private void sort(Job job) {
    Object key = processor.keyOf(job);
    synchronized (this) {
      sorting = false;
      if (key != null) {
        job.key = key;
        Deque<Job> waiting = behindKey.putIfAbsent(key, new ArrayDeque<>(0));
        (waiting == null ? ready : waiting).add(job);
      }
    }
  }
}
