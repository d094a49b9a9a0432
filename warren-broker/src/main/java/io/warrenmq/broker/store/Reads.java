package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the queues' reads in turn. Any thread submits; the keeper's does the rest. */
final class Reads {
  private static final Logger log = LoggerFactory.getLogger(Reads.class);

  /** An answer is final once the ledger covers all that was written before it was asked for. */
  private record Pending(LaneRead read, long notBefore, long finalAt) {}

  private final Ledger ledger;
  private final Journal journal;
  private final MessageReader reader;
  private final Alarms alarms;
  private final Runnable wakeKeeper;
  private final Queue<Pending> ready = new ConcurrentLinkedQueue<>();
  private final List<Pending> early = new ArrayList<>();
  private final List<Pending> failed = new ArrayList<>();
  private long earlyCheckedAt;
  private boolean alarmRaised;

  Reads(Ledger ledger, Journal journal, MessageReader reader, Alarms alarms, Runnable wakeKeeper) {
    this.ledger = ledger;
    this.journal = journal;
    this.reader = reader;
    this.alarms = alarms;
    this.wakeKeeper = wakeKeeper;
  }

  void submit(LaneRead read) {
    ready.add(new Pending(read, read.afterBatch(), journal.latestBatch()));
    wakeKeeper.run();
  }

  /** Returns false if there was none to serve. */
  boolean serveOne(long appliedBatch) {
    if (earlyCheckedAt != appliedBatch) {
      earlyCheckedAt = appliedBatch;
      early.removeIf(pending -> pending.notBefore <= appliedBatch && ready.add(pending));
    }
    Pending pending = ready.poll();
    if (pending == null) {
      return false;
    }
    if (pending.notBefore > appliedBatch) {
      postpone(pending);
      return true;
    }
    LaneRead read = pending.read;
    List<StoredMessage> messages;
    try {
      long maxBytes = read.maxBytes().getAsLong();
      messages = reader.read(ledger.locate(read.lane(), read.from(), read.to(), maxBytes));
    } catch (IOException | OutOfMemoryError failure) {
      if (!alarmRaised) {
        log.error("Cannot read a message; its queue waits", failure);
      }
      alarmRaised = true;
      alarms.raise(Alarms.Cause.LOG_READ, "cannot read from disk: " + failure.getMessage());
      failed.add(pending);
      return true;
    }
    if (messages.isEmpty() && pending.finalAt > appliedBatch) {
      postpone(new Pending(read, pending.finalAt, pending.finalAt));
    } else {
      read.onRead().accept(messages);
    }
    return true;
  }

  private void postpone(Pending pending) {
    early.add(pending);
    journal.whenSynced(pending.notBefore, wakeKeeper);
  }

  void retryFailed() {
    if (alarmRaised && failed.isEmpty()) {
      alarmRaised = false;
      alarms.clear(Alarms.Cause.LOG_READ);
    }
    ready.addAll(failed);
    failed.clear();
  }
}
