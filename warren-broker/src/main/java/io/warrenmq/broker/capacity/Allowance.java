package io.warrenmq.broker.capacity;

import java.util.ArrayList;
import java.util.List;

/** A part of the memory budget that all connections share for one purpose. Safe for any thread. */
public final class Allowance {
  private final long limit;
  private final Memory memory;
  private List<Runnable> waiting = new ArrayList<>();
  private long taken;

  public Allowance(long limit, Memory memory) {
    this.memory = memory;
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  /** Takes the bytes if that leaves no more than {@code overdraft} past the limit. */
  public synchronized boolean tryTake(long bytes, long overdraft) {
    if (taken + bytes > limit + overdraft) {
      return false;
    }
    taken += bytes;
    memory.addUnfinished(bytes);
    return true;
  }

  /** Takes the bytes, or else runs {@code retry} once some are given back. */
  public synchronized boolean takeOrWait(long bytes, Runnable retry) {
    if (tryTake(bytes, 0)) {
      return true;
    }
    waiting.add(retry);
    return false;
  }

  public void giveBack(long bytes) {
    List<Runnable> retries;
    synchronized (this) {
      taken -= bytes;
      memory.addUnfinished(-bytes);
      if (waiting.isEmpty()) {
        return;
      }
      retries = waiting;
      waiting = new ArrayList<>();
    }
    retries.forEach(Runnable::run);
  }
}
