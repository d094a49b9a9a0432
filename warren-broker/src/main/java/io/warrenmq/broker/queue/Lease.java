package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;

/** Tells when a queue is due to be deleted for want of use. The queue's lock guards it. */
final class Lease {
  private final Queue queue;
  private final Consumers consumers;
  private final Timers timers;
  private final Timers.Timer timer;
  private long lastUsedMillis;

  Lease(Queue queue, Consumers consumers, Timers timers, Timers.Timer timer) {
    this.queue = queue;
    this.consumers = consumers;
    this.timers = timers;
    this.timer = timer;
  }

  /** Whether it has no consumer, and is either auto-delete or past its {@code x-expires}. */
  boolean isOver() {
    return !queue.isDeleted()
        && consumers.isEmpty()
        && ((queue.declaration().autoDelete() && consumers.everHadOne())
            || endMillis() <= timers.nowMillis());
  }

  void renew() {
    if (queue.settings().expiresMillis() != Message.NEVER) {
      lastUsedMillis = timers.nowMillis();
      watch();
    }
  }

  /** Has the queue's timer run when the lease ends. */
  void watch() {
    if (!queue.isDeleted()) {
      timer.runBy(endMillis());
    }
  }

  private long endMillis() {
    long expires = queue.settings().expiresMillis();
    return expires == Message.NEVER || !consumers.isEmpty()
        ? Message.NEVER
        : lastUsedMillis + expires + 1;
  }
}
