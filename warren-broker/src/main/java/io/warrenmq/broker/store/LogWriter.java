package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes and syncs one batch after another: whatever arrives during a sync is the next batch. A
 * batch that fails is written again, whole, until it succeeds, since a sync alone may then claim
 * success for pages that the system has dropped. One thread.
 */
final class LogWriter {
  private static final Logger log = LoggerFactory.getLogger(LogWriter.class);

  private static final long IDLE_NANOS = 500_000_000;
  private static final long RETRY_NANOS = 200_000_000;

  private record OpenSegment(Disk.File file, BlockWriter blocks) {}

  private final Disk disk;
  private final StoreSettings settings;
  private final Journal journal;
  private final DiskSpace space;
  private final Alarms alarms;
  private final Consumer<Written> keeper;
  private final ByteBuffer buffer;
  private final long salt;

  private @Nullable OpenSegment segment;
  private long number;
  private long length;
  private long fileBytes;
  private volatile boolean rollDue = true;

  private @Nullable Batch unwritten;
  private boolean failing;
  private long lastAttemptNanos = System.nanoTime();
  private long bytesSinceSpaceCheck;

  /** Damage to the last block passes for a torn write, so an empty one follows it when idle. */
  private boolean lastBlockHoldsData;

  /** Goes on after the given segment, in a new one. */
  LogWriter(
      Disk disk,
      StoreSettings settings,
      Journal journal,
      DiskSpace space,
      Alarms alarms,
      Consumer<Written> keeper,
      Segment after,
      long salt) {
    this.salt = salt;
    this.disk = disk;
    this.settings = settings;
    this.journal = journal;
    this.space = space;
    this.alarms = alarms;
    this.keeper = keeper;
    this.buffer = ByteBuffer.allocateDirect(settings.bufferBytes());
    this.number = after.number;
    this.length = after.length;
    this.fileBytes = after.fileBytes;
  }

  /** From any thread. */
  void requestRoll() {
    rollDue = true;
  }

  /** Does what is due, and returns how long nothing more will be. */
  long step(long nowNanos) {
    long quiet = nowNanos - lastAttemptNanos;
    if (failing && quiet < RETRY_NANOS) {
      return RETRY_NANOS - quiet;
    }
    boolean due =
        failing
            || rollDue
            || journal.urgent()
            || (quiet >= Journal.LINGER_NANOS && !journal.isEmpty())
            || (quiet >= IDLE_NANOS && lastBlockHoldsData);
    if (!due) {
      return quiet >= IDLE_NANOS && journal.letWriterSleep()
          ? Worker.UNTIL_WOKEN
          : Journal.LINGER_NANOS;
    }
    lastAttemptNanos = nowNanos;
    try {
      writeNext();
      if (failing) {
        failing = false;
        alarms.clear(Alarms.Cause.LOG_WRITE);
      }
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      failed(failure);
    }
    return 0;
  }

  private void failed(Throwable failure) {
    if (!failing) {
      log.error("Cannot write the log; nothing is confirmed until a retry succeeds", failure);
    }
    failing = true;
    alarms.raise(Alarms.Cause.LOG_WRITE, "cannot write to disk: " + failure.getMessage());
    try {
      space.release();
    } catch (IOException alsoFailed) {
      log.debug("Cannot release the reserve", alsoFailed);
    }
  }

  /** Makes the batch that failed durable, or else the open one, even if it is empty. */
  void writeNext() throws IOException {
    OpenSegment target = segment == null || (rollDue && unwritten == null) ? roll() : segment;
    Batch batch = unwritten != null ? unwritten : journal.take();
    unwritten = batch;

    target.blocks.seek(length);
    Block block = target.blocks.append(batch.messages, batch.messagesLength, batch.ops);
    target.blocks.flush();
    if (block.end() > fileBytes) {
      fileBytes = block.end();
      if (!failing
          && !batch.messages.isEmpty()
          && block.end() - length < settings.zeroAheadBytes() / 8) {
        target.file.write(ByteBuffer.allocate(settings.zeroAheadBytes()), fileBytes);
        fileBytes += settings.zeroAheadBytes();
      }
    }
    target.file.sync();

    unwritten = null;
    bytesSinceSpaceCheck += block.end() - length;
    length = block.end();
    lastBlockHoldsData = !batch.isEmpty();
    keeper.accept(new Written.SyncedBatch(batch.id, block, batch.ops.reader(), fileBytes));
    journal.synced(batch.id);

    if (length >= settings.segmentBytes()) {
      rollDue = true;
    }
    if (bytesSinceSpaceCheck >= settings.backlogBytes() / 2) {
      bytesSinceSpaceCheck = 0;
      space.check();
    }
  }

  /** Once begun it must succeed before anything else is written: it fixes the old one's length. */
  private OpenSegment roll() throws IOException {
    OpenSegment old = segment;
    segment = null;
    if (old != null) {
      try (Disk.File file = old.file) {
        if (fileBytes - length > settings.zeroAheadBytes() || length < settings.segmentBytes()) {
          file.truncate(length);
          fileBytes = length;
        }
      }
    }
    String spare = space.takeSpare();
    if (spare != null) {
      disk.rename(spare, FileNames.NEXT_SEGMENT);
    }
    Disk.File file =
        spare != null ? disk.open(FileNames.NEXT_SEGMENT) : disk.create(FileNames.NEXT_SEGMENT);
    try {
      FileHeader header = new FileHeader(number + 1, salt, length);
      OpenSegment next = new OpenSegment(file, new BlockWriter(file, header, buffer));
      file.sync();
      disk.rename(FileNames.NEXT_SEGMENT, FileNames.segment(number + 1));
      disk.syncDirectory();
      long size = file.size();

      rollDue = false;
      keeper.accept(new Written.NewSegment(++number, fileBytes));
      length = FileHeader.BYTES;
      fileBytes = size;
      segment = next;
      return next;
    } catch (IOException failure) {
      file.close();
      throw failure;
    }
  }

  boolean hasWork() {
    return rollDue || unwritten != null || !journal.isEmpty();
  }

  /**
   * Writes what is left, and ends the log with an empty segment. Its header fixes the length of the
   * one before it, so no damage to that can pass for a torn write.
   */
  void close() {
    try {
      while (unwritten != null || !journal.isEmpty() || lastBlockHoldsData) {
        writeNext();
      }
      roll();
    } catch (IOException failure) {
      log.error("Cannot finish the log; all that was confirmed is in it", failure);
    } finally {
      abandon();
    }
  }

  /** Closes the file without writing. */
  void abandon() {
    try {
      if (segment != null) {
        segment.file.close();
      }
    } catch (IOException failure) {
      log.warn("Cannot close the log", failure);
    }
  }
}
