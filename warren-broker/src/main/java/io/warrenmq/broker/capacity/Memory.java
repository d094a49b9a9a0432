package io.warrenmq.broker.capacity;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the heap that messages take. Past half of the budget memory is <em>tight</em> and queues
 * leave their messages on disk; only what cannot go there can use it up and block publishers.
 */
public final class Memory {
  private final long budget;
  private final Alarms alarms;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong unfinished = new AtomicLong();
  private final AtomicBoolean shedding = new AtomicBoolean();
  private volatile boolean exhausted;
  private volatile Runnable startShedding = () -> {};

  public Memory(long budget, Alarms alarms) {
    this.budget = budget;
    this.alarms = alarms;
  }

  /**
   * The action is started when memory becomes tight, and not again before {@link #doneShedding}.
   */
  public void onTight(Runnable action) {
    startShedding = action;
  }

  public void doneShedding() {
    shedding.set(false);
    // Blocked publishers add nothing that would start it again.
    if (exhausted) {
      add(0);
    }
  }

  /** Counts bytes as taken or, if negative, as given back. */
  public void add(long bytes) {
    long now = used.addAndGet(bytes);
    if (now + unfinished.get() > budget / 2
        && !shedding.get()
        && shedding.compareAndSet(false, true)) {
      startShedding.run();
    }
    if (exhausted ? now < recoveredAt() : now > budget) {
      updateAlarm();
    }
  }

  /**
   * Counts bytes that only further publishing can free: half-sent messages and open transactions.
   * Queues make room for them, but they raise no alarm, which would keep them for ever.
   */
  void addUnfinished(long bytes) {
    unfinished.addAndGet(bytes);
    add(0);
  }

  private synchronized void updateAlarm() {
    // Looks again after each change, as another thread may have acted on the old state meanwhile.
    while (exhausted ? used.get() < recoveredAt() : used.get() > budget) {
      exhausted = !exhausted;
      if (exhausted) {
        alarms.raise(Alarms.Cause.MEMORY, "low on memory");
      } else {
        alarms.clear(Alarms.Cause.MEMORY);
      }
    }
  }

  private long recoveredAt() {
    return budget - budget / 8;
  }

  public boolean tight() {
    return used() > budget / 2;
  }

  /** Whether shedding has gone far enough that it need not start again at once. */
  public boolean relaxed() {
    return used() < budget / 3;
  }

  /** The most that one queue keeps of ready messages, and again of unacknowledged ones. */
  public long queueShare() {
    return budget / 5;
  }

  public long used() {
    return used.get() + unfinished.get();
  }

  public long budget() {
    return budget;
  }
}
