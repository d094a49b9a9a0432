package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The durable state of a broker. Changes go into the {@link Journal}; the {@link LogWriter} makes
 * them durable; the {@link Keeper} learns from what was written where everything lies.
 */
public final class Store implements AutoCloseable {
  private final Worker writing = new Worker();
  private final Worker keeping = new Worker();
  private final Journal journal;
  private final Definitions definitions;
  private final Map<Long, RecoveredLane> recoveredLanes = new HashMap<>();
  private final LogWriter writer;
  private final Keeper keeper;

  /**
   * Recovers what the disk holds. No thread runs before {@link #start}. The caller closes the disk,
   * after the store.
   *
   * @throws DamageException if synced data is damaged; nothing has been changed then
   */
  public Store(Disk disk, StoreSettings settings, Alarms alarms) throws IOException {
    Ledger ledger = new Ledger(disk);
    ByteBuffer buffer = ByteBuffer.allocateDirect(settings.bufferBytes());
    Checkpoint checkpoint = new Recovery(disk, ledger, buffer).run();
    ledger.lanes.forEach((id, lane) -> remember(id, lane, ledger));
    Segment last =
        ledger.segments.isEmpty() ? new Segment(0) : ledger.segments.lastEntry().getValue();

    DiskSpace space = new DiskSpace(disk, settings, alarms);
    journal = new Journal(settings.backlogBytes(), writing::wake);
    definitions = new Definitions(journal, ledger.definitions);
    keeper =
        new Keeper(
            disk, settings, ledger, checkpoint, journal, space, alarms, buffer, keeping::wake);
    LogWriter log =
        new LogWriter(disk, settings, journal, space, alarms, keeper::accept, last, ledger.salt);
    writer = log;
    keeper.rollWith(() -> {
      log.requestRoll();
      writing.wake();
    });

    // Durable before anything is delivered, or a crash could pass a delivered message off as new.
    journal.markOpened();
    try {
      space.check();
      if (space.isLow()) {
        space.release();
      }
      log.writeNext();
    } catch (IOException failure) {
      log.abandon();
      throw failure;
    }
  }

  private void remember(long id, Ledger.Lane lane, Ledger ledger) {
    RunList durable = lane.durable();
    long count = durable.runs().stream().mapToLong(run -> run.liveCount).sum();
    long bytes = durable.runs().stream().mapToLong(run -> run.liveBodyBytes).sum();
    long next = durable.nextSequence();
    long undelivered = Math.min(next, ledger.undeliveredFrom.getOrDefault(id, next));
    recoveredLanes.put(
        id, new RecoveredLane(count, bytes, next, undelivered, Map.copyOf(lane.returns())));
  }

  public Journal journal() {
    return journal;
  }

  public Definitions definitions() {
    return definitions;
  }

  /** What the lane held when the store was opened. To be asked before {@link #start}. */
  public @Nullable RecoveredLane recoveredLane(long lane) {
    return recoveredLanes.get(lane);
  }

  /** From any thread; it does no I/O. */
  public void read(LaneRead read) {
    keeper.reads().submit(read);
  }

  /** Starts the store's two threads, once all that was recovered has been taken up. */
  public void start() {
    definitions.forgetRecovered();
    recoveredLanes.clear();
    writing.start("warren-log-writer", writer::step, writer::close);
    keeping.start("warren-log-keeper", keeper::step, keeper::close);
  }

  /**
   * In place of {@link #start}, lets the caller's thread do the writer's next step, so that a
   * simulation replays from its seed. Returns whether more is waiting to be written.
   */
  public boolean stepWriter(long nowNanos) {
    writer.step(nowNanos);
    return writer.hasWork();
  }

  /** As {@link #stepWriter}, for the keeper. Returns whether it has more to do at once. */
  public boolean stepKeeper(long nowNanos) {
    return keeper.step(nowNanos) == 0;
  }

  /** In place of {@link #start}, makes all so far durable on the caller's thread. */
  void flush() throws IOException {
    writer.writeNext();
    keeper.step(System.nanoTime());
  }

  /** Ends reads, so that queues change no more on the store's thread. */
  public void stopReading() {
    if (!keeping.stop()) {
      keeper.close();
    }
  }

  /** Makes every change so far durable, if the disk allows, and ends the threads. */
  @Override
  public void close() {
    stopReading();
    if (!writing.stop()) {
      writer.close();
    }
  }
}
