package io.warrenmq.client.amqp;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Carries items from any thread to a loop, with one wake-up for all that wait. */
final class Inbox<T> {
  /** Leaves the loop free to read confirms while senders keep up a flood. */
  private static final int MOST_PER_TURN = 1_024;

  private final ConcurrentLinkedQueue<T> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private final Link link;
  private final Consumer<T> each;
  private final Runnable afterBatch;

  Inbox(Link link, Consumer<T> each, Runnable afterBatch) {
    this.link = link;
    this.each = each;
    this.afterBatch = afterBatch;
  }

  void add(T item) {
    waiting.add(item);
    schedule();
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  private void schedule() {
    if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
      link.onLoop(this::drain);
    }
  }

  private void drain() {
    for (int i = 0; i < MOST_PER_TURN && !waiting.isEmpty(); i++) {
      each.accept(waiting.remove());
    }
    try {
      afterBatch.run();
    } finally {
      scheduled.set(false);
      if (!waiting.isEmpty()) {
        schedule();
      }
    }
  }
}
