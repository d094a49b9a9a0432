package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Owns the ledger, and does all disk work but appending: reads, checkpoints, compaction and
 * deletion. As one thread does them all, no file goes away under a read, and no confirm waits for
 * any of them.
 */
final class Keeper {
  private static final Logger log = LoggerFactory.getLogger(Keeper.class);

  private static final long TICK_NANOS = 500_000_000;
  private static final int TICKS_UNTIL_IDLE = 3;

  /** The ops that may wait for the keeper's next round before it is woken for them. */
  private static final int UNAPPLIED_BYTES = 128 << 10;

  private final Disk disk;
  private final StoreSettings settings;
  private final Ledger ledger;
  private final Journal journal;
  private final DiskSpace space;
  private final Alarms alarms;
  private final Runnable wake;
  private final ByteBuffer buffer;
  private final MessageReader reader;
  private final Compactor compactor;
  private final Reads reads;
  private final Queue<Written> written = new ConcurrentLinkedQueue<>();

  /** The writer's. */
  private int unappliedBytes;

  private Runnable requestRoll = () -> {};
  private Checkpoint checkpoint;
  private long appliedBatch;
  private long compactedInBatch;
  private boolean rollRequested;
  private boolean checkpointFailed;
  private boolean failing;
  private long nextTickNanos = System.nanoTime() + TICK_NANOS;
  private long activityAtLastTick;
  private int quietTicks;

  Keeper(
      Disk disk,
      StoreSettings settings,
      Ledger ledger,
      Checkpoint checkpoint,
      Journal journal,
      DiskSpace space,
      Alarms alarms,
      ByteBuffer buffer,
      Runnable wake) {
    this.disk = disk;
    this.settings = settings;
    this.ledger = ledger;
    this.checkpoint = checkpoint;
    this.journal = journal;
    this.space = space;
    this.alarms = alarms;
    this.buffer = buffer;
    this.wake = wake;
    this.reader = new MessageReader(disk, settings.bufferBytes());
    this.compactor = new Compactor(ledger, journal, reader, settings);
    this.reads = new Reads(ledger, journal, reader, alarms, wake);
  }

  void rollWith(Runnable request) {
    requestRoll = request;
  }

  Reads reads() {
    return reads;
  }

  /** From the writer's thread. */
  void accept(Written event) {
    written.add(event);
    unappliedBytes +=
        event instanceof Written.SyncedBatch batch ? batch.block().opsLength() : UNAPPLIED_BYTES;
    if (unappliedBytes >= UNAPPLIED_BYTES) {
      unappliedBytes = 0;
      wake.run();
    }
  }

  /** Does what is due, and returns how long nothing more will be. */
  long step(long nowNanos) {
    boolean tickDue = nowNanos - nextTickNanos >= 0;
    if (tickDue) {
      nextTickNanos = nowNanos + TICK_NANOS;
    }
    boolean served = false;
    try {
      // After a failure, reads go on from what the ledger has, and the rest waits for a tick.
      boolean upkeep = tickDue || !failing;
      if (upkeep) {
        applyWritten();
      }
      served = reads.serveOne(appliedBatch);
      if (tickDue) {
        tick();
      }
      if (upkeep) {
        reclaim();
        failing = false;
        if (!checkpointFailed) {
          alarms.clear(Alarms.Cause.LOG_UPKEEP);
        }
      }
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      failed(failure);
      failing = true;
      return 0;
    }
    return served || tickDue ? 0 : nextTickNanos - nowNanos;
  }

  private void failed(Throwable failure) {
    if (!failing && !checkpointFailed) {
      log.error("Cannot tidy the log; it is tried again", failure);
    }
    alarms.raise(Alarms.Cause.LOG_UPKEEP, "cannot tidy the log: " + failure.getMessage());
  }

  private void applyWritten() throws IOException {
    for (Written event = written.peek(); event != null; event = written.peek()) {
      switch (event) {
        case Written.SyncedBatch batch -> {
          Segment segment = ledger.segments.lastEntry().getValue();
          ledger.apply(segment, batch.block(), batch.ops());
          segment.fileBytes = batch.fileBytes();
          appliedBatch = batch.id();
        }
        case Written.NewSegment next -> begin(next);
      }
      written.remove();
    }
  }

  private void begin(Written.NewSegment next) throws IOException {
    if (!ledger.segments.isEmpty()) {
      ledger.segments.lastEntry().getValue().fileBytes = next.previousFileBytes();
    }
    long uncovered =
        ledger.segments.tailMap(checkpoint.nextSegment()).values().stream()
            .mapToLong(segment -> segment.length)
            .sum();
    // A large checkpoint is written less often, so that it never costs more than the log does.
    if (rollRequested || uncovered >= 2 * checkpoint.bytes()) {
      checkpointBefore(next.number());
    }
    rollRequested = false;
    ledger.addSegment(next.number());
  }

  private void checkpointBefore(long nextSegment) throws IOException {
    try {
      checkpoint = Checkpoint.write(disk, ledger, nextSegment, buffer);
      for (Segment segment : List.copyOf(ledger.segments.values())) {
        if (segment.isDead()) {
          reader.forget(segment.number);
          space.discard(segment);
          ledger.segments.remove(segment.number);
        }
      }
      checkpointFailed = false;
    } catch (IOException failure) {
      // The old checkpoint still holds, so the log can go on. A tick asks for another try.
      failed(failure);
      checkpointFailed = true;
      space.release();
    }
  }

  private void tick() throws IOException {
    quietTicks = ledger.activity() == activityAtLastTick ? quietTicks + 1 : 0;
    activityAtLastTick = ledger.activity();
    reads.retryFailed();
    space.check();
    long live = ledger.segments.values().stream().mapToLong(segment -> segment.liveBytes).sum();
    if (isIdle() || space.isLow()) {
      space.deleteSpares();
      reader.closeFiles();
    }
    // Without a backlog there is nothing that consumers could clear, so no need for a reserve.
    if (live >= settings.segmentBytes() * 2L && alarms.reason() == null) {
      space.holdReserve();
    } else if (isIdle() && live < settings.segmentBytes()) {
      space.release();
    }
    if (checkpointFailed) {
      roll();
    }
  }

  private boolean isIdle() {
    return quietTicks >= TICKS_UNTIL_IDLE;
  }

  /** Starts to give back the space of what is no longer wanted, if there is enough of it. */
  private void reclaim() throws IOException {
    if (rollRequested || checkpointFailed || appliedBatch < compactedInBatch) {
      return;
    }
    boolean thrifty = isIdle() || space.isLow();
    long allowed = thrifty ? settings.idleGarbageBytes() : settings.busyGarbageBytes();
    Segment newest = ledger.segments.lastEntry().getValue();
    long dead = 0;
    for (Segment segment : ledger.segments.values()) {
      if (segment == newest) {
        boolean sparse = 2 * newest.neededBytes() < newest.fileBytes;
        dead += thrifty && sparse ? newest.fileBytes - newest.liveBytes : 0;
      } else if (segment.isDead()) {
        dead += Math.max(segment.fileBytes, settings.fileCostBytes());
      }
    }
    if (dead > allowed + (thrifty ? 0 : checkpoint.bytes() + settings.segmentBytes())) {
      roll();
    } else if (!space.isLow() || disk.freeBytes() > 2 * settings.backlogBytes()) {
      compactedInBatch = compactor.compact(allowed);
      if (compactedInBatch > 0) {
        journal.whenSynced(compactedInBatch, wake);
      }
    }
  }

  /** A checkpoint stands between segments, so one that is wanted now needs a new segment. */
  private void roll() throws IOException {
    if (isIdle() || space.isLow()) {
      space.deleteSpares();
    }
    rollRequested = true;
    requestRoll.run();
  }

  void close() {
    try {
      reader.closeFiles();
      space.deleteSpares();
    } catch (IOException failure) {
      log.warn("Cannot close the log's files", failure);
    }
  }
}
