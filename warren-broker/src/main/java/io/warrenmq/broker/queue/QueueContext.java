package io.warrenmq.broker.queue;

import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.store.Journal;
import io.warrenmq.broker.store.Store;

/** What all queues of a broker share. */
public record QueueContext(Store store, Memory memory, Timers timers) {
  public Journal journal() {
    return store.journal();
  }
}
