package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs actions at times of the broker's clock, which may jump. Safe for any thread. */
public final class Timers {
  private static final Logger log = LoggerFactory.getLogger(Timers.class);

  /** How soon a jump of the clock is noticed. */
  private static final long LONGEST_WAIT_MILLIS = 250;

  private final InstantSource clock;
  private final ObjLongConsumer<Runnable> runLater;
  private final TreeSet<Timer> pending =
      new TreeSet<>(
          Comparator.<Timer>comparingLong(timer -> timer.dueMillis)
              .thenComparingLong(timer -> timer.order));
  private long timersSet;
  private long wakeMillis = Message.NEVER;
  private long wakesAsked;

  /** {@code runLater} runs a task after so many real milliseconds. */
  public Timers(InstantSource clock, ObjLongConsumer<Runnable> runLater) {
    this.clock = clock;
    this.runLater = runLater;
  }

  public long nowMillis() {
    return clock.millis();
  }

  /** An action that can be set to run, again and again. */
  final class Timer {
    private final Runnable action;
    private volatile long dueMillis = Message.NEVER;
    private long order;

    private Timer(Runnable action) {
      this.action = action;
    }

    /** Makes it run at this time, unless it is set to run sooner. */
    void runBy(long millis) {
      if (millis < dueMillis) {
        set(this, millis);
      }
    }

    void cancel() {
      set(this, Message.NEVER);
    }
  }

  Timer newTimer(Runnable action) {
    return new Timer(action);
  }

  private synchronized void set(Timer timer, long millis) {
    pending.remove(timer);
    timer.dueMillis = millis;
    if (millis != Message.NEVER) {
      timer.order = ++timersSet;
      pending.add(timer);
      if (millis < wakeMillis) {
        wakeBy(millis);
      }
    }
  }

  private void wakeBy(long millis) {
    long now = nowMillis();
    long wait = Math.clamp(millis - now, 0, LONGEST_WAIT_MILLIS);
    wakeMillis = now + wait;
    long wake = ++wakesAsked;
    runLater.accept(() -> woken(wake), wait);
  }

  private void woken(long wake) {
    synchronized (this) {
      if (wake != wakesAsked) {
        return;
      }
    }
    runDue();
    synchronized (this) {
      wakeMillis = Message.NEVER;
      if (!pending.isEmpty()) {
        wakeBy(pending.first().dueMillis);
      }
    }
  }

  /** Runs what is due now, on the caller's thread. */
  public void runDue() {
    long now = nowMillis();
    for (Timer due = takeDue(now); due != null; due = takeDue(now)) {
      try {
        due.action.run();
      } catch (RuntimeException failure) {
        log.error("A timed action failed", failure);
      }
    }
  }

  private synchronized @Nullable Timer takeDue(long now) {
    if (pending.isEmpty() || pending.first().dueMillis > now) {
      return null;
    }
    Timer due = pending.first();
    set(due, Message.NEVER);
    return due;
  }
}
