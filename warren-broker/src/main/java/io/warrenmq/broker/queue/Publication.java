package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.store.Journal;
import io.warrenmq.broker.store.SharedBody;

/** Puts a message into its queues and tells what came of it. For one thread, again and again. */
public final class Publication {
  private final Journal journal;
  final SharedBody body = new SharedBody();
  long batch;
  boolean rejected;

  public Publication(Journal journal) {
    this.journal = journal;
  }

  public void publish(Message message, Queue[] queues) {
    body.reset(queues.length);
    batch = 0;
    rejected = false;
    // In one batch, the queues share one copy of the body.
    boolean group = queues.length > 1 && message.persistent();
    if (group) {
      journal.beginGroup();
    }
    try {
      for (Queue queue : queues) {
        queue.publish(message, this);
      }
    } finally {
      if (group) {
        journal.endGroup();
      }
    }
  }

  /** The batch that must be synced before the message is confirmed, or 0. */
  public long batch() {
    return batch;
  }

  /** Whether a full queue refused it. */
  public boolean rejected() {
    return rejected;
  }
}
