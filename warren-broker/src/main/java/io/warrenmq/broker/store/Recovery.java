package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds the ledger at a start. It checks every file before it changes any. */
final class Recovery {
  private static final Logger log = LoggerFactory.getLogger(Recovery.class);

  private final Disk disk;
  private final Ledger ledger;
  private final ByteBuffer window;
  private long lastBlockOffset = FileHeader.BYTES;

  Recovery(Disk disk, Ledger ledger, ByteBuffer window) {
    this.disk = disk;
    this.ledger = ledger;
    this.window = window;
  }

  /** Fills the empty ledger, and returns the checkpoint that it started from. */
  Checkpoint run() throws IOException {
    List<String> files = disk.list();
    if (isNew(files)) {
      ledger.salt = new SecureRandom().nextLong();
      return Checkpoint.write(disk, ledger, 1, window);
    }
    Checkpoint checkpoint = check(files);
    if (!ledger.segments.isEmpty()) {
      cutOffAfter(ledger.segments.lastEntry().getValue());
    }
    // What the last process renamed must be durable before what that replaces is deleted.
    disk.syncDirectory();
    deleteLeftovers(files);
    return checkpoint;
  }

  static boolean isNew(List<String> files) {
    return !files.contains(FileNames.CHECKPOINT) && lastSegment(files) == 0;
  }

  static long lastSegment(List<String> files) {
    return files.stream().filter(FileNames::isSegment).mapToLong(FileNames::number).max().orElse(0);
  }

  /** As {@link #run} in a directory that is not new, but it only reads. */
  Checkpoint check(List<String> files) throws IOException {
    Checkpoint checkpoint = Checkpoint.read(disk, FileNames.CHECKPOINT, ledger, window);
    Checkpoint.read(disk, FileNames.CHECKPOINT_COPY, new Ledger(disk), window);
    try (SegmentCheck covered =
        new SegmentCheck(disk, ledger, SegmentCheck.helpersFor(ledger), window.capacity())) {
      replay(checkpoint, lastSegment(files));
      covered.finish(window);
    }
    return checkpoint;
  }

  private void replay(Checkpoint checkpoint, long last) throws IOException {
    // Any checkpoint but the first is written after the segment that follows it has been made.
    if (last > 0 || checkpoint.nextSegment() > 1) {
      long number = checkpoint.nextSegment();
      for (; number < last; number++) {
        replaySealed(ledger.addSegment(number));
      }
      replayTail(ledger.addSegment(number));
    }
  }

  private void replaySealed(Segment segment) throws IOException {
    long length;
    try (BlockReader next = open(FileNames.segment(segment.number + 1))) {
      length = next.header().previousLength();
    }
    try (BlockReader file = open(FileNames.segment(segment.number))) {
      file.scanWhole(length, (block, ops) -> ledger.apply(segment, block, new OpReader(ops)));
      segment.fileBytes = file.size();
    }
  }

  private void replayTail(Segment segment) throws IOException {
    try (BlockReader file = open(FileNames.segment(segment.number))) {
      long end =
          file.scan(
              file.size(),
              (block, ops) -> {
                lastBlockOffset = block.offset();
                ledger.apply(segment, block, new OpReader(ops));
              });
      // A block is written only once the one before it is synced, so only the last can be torn.
      if (file.blockAfter(end) != null) {
        throw file.damage(end, "a block does not match its checksum");
      }
      if (file.blockAt(end) != null) {
        log.warn(
            "Cutting off a write that was never confirmed, at offset {} of {}",
            end,
            disk.describe(FileNames.segment(segment.number)));
      }
    }
  }

  private void cutOffAfter(Segment tail) throws IOException {
    try (Disk.File file = disk.open(FileNames.segment(tail.number))) {
      file.truncate(tail.length);
      // A killed process may have left its last block in the page cache only. If its sync failed,
      // the system takes those pages for written, so another sync alone would not do.
      for (long at = lastBlockOffset; at < tail.length; at += window.limit()) {
        file.read(window.clear().limit((int) Math.min(window.capacity(), tail.length - at)), at);
        file.write(window.flip(), at);
      }
      file.sync();
    }
    tail.fileBytes = tail.length;
  }

  private BlockReader open(String name) throws IOException {
    return BlockReader.ofLog(disk, name, ledger.salt, window);
  }

  private void deleteLeftovers(List<String> files) throws IOException {
    for (String name : files) {
      long number = FileNames.number(name);
      Segment segment = ledger.segments.get(number);
      boolean wanted =
          segment != null
              && (FileNames.isSegment(name)
                  || (segment.indexLength > 0 && name.equals(FileNames.index(number))));
      if (number >= 0
          ? !wanted
          : name.equals(FileNames.NEXT_SEGMENT) || name.equals(FileNames.NEXT_CHECKPOINT)) {
        disk.delete(name);
      }
    }
  }
}
