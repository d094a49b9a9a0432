package io.warrenmq.broker.queue;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A channel's prefetch limit across its consumers, whose queues may run on any thread. */
public final class SharedPrefetch {
  private final AtomicInteger used = new AtomicInteger();

  private volatile int limit;

  public boolean isLimited() {
    return limit > 0;
  }

  /** Sets the limit, or with 0 lifts it. Deliveries that are outstanding count against it. */
  public void limit(int count, List<Entry> outstanding) {
    for (Entry entry : outstanding) {
      if (count > 0 && entry.consumer != null && !entry.usesSharedPrefetch) {
        entry.usesSharedPrefetch = true;
        used.incrementAndGet();
      }
    }
    limit = count;
  }

  boolean hasRoom() {
    return limit == 0 || used.get() < limit;
  }

  /** Counts a delivery that is about to be made, if there is room for it. */
  boolean tryUse() {
    int most = limit;
    return used.getAndUpdate(now -> most == 0 || now < most ? now + 1 : now) < most || most == 0;
  }

  void release() {
    used.decrementAndGet();
  }
}
