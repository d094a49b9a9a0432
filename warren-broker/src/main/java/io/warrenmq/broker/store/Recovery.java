package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rebuilds the ledger at a start. It checks every file before it changes any. */
final class Recovery {
  private static final Logger log = LoggerFactory.getLogger(Recovery.class);

  private final Disk disk;
  private final Ledger ledger;
  private final ByteBuffer window;

  Recovery(Disk disk, Ledger ledger, ByteBuffer window) {
    this.disk = disk;
    this.ledger = ledger;
    this.window = window;
  }

  /** Fills the empty ledger, and returns the checkpoint that it started from. */
  Checkpoint run() throws IOException {
    List<String> files = disk.list();
    long last =
        files.stream().filter(FileNames::isSegment).mapToLong(FileNames::number).max().orElse(0);
    if (last == 0 && !files.contains(FileNames.CHECKPOINT)) {
      return Checkpoint.write(disk, ledger, 1, window);
    }
    Checkpoint checkpoint = Checkpoint.read(disk, ledger, window);
    for (Segment segment : ledger.segments.values()) {
      verify(segment);
    }
    // Any checkpoint but the first is written after the segment that follows it has been made.
    if (last > 0 || checkpoint.nextSegment() > 1) {
      long number = checkpoint.nextSegment();
      for (; number < last; number++) {
        replaySealed(ledger.addSegment(number));
      }
      Segment tail = ledger.addSegment(number);
      replayTail(tail);
      cutOffAfter(tail);
    }
    // What the last process renamed must be durable before what that replaces is deleted.
    disk.syncDirectory();
    deleteLeftovers(files);
    return checkpoint;
  }

  private void verify(Segment segment) throws IOException {
    try (BlockReader file = open(FileNames.segment(segment.number))) {
      file.scanWhole(segment.length, (block, ops) -> {});
      segment.fileBytes = file.size();
    }
    try (BlockReader file = open(FileNames.index(segment.number))) {
      file.scanWhole(segment.indexLength, (block, ops) -> {});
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
          file.scan(file.size(), (block, ops) -> ledger.apply(segment, block, new OpReader(ops)));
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
      // A killed process may have left whole blocks that are only in the page cache.
      file.sync();
    }
    tail.fileBytes = tail.length;
  }

  private BlockReader open(String name) throws IOException {
    BlockReader file = new BlockReader(disk, name, window);
    if (file.header().number() != FileNames.number(name)) {
      file.close();
      throw file.damage(0, "it holds segment " + file.header().number());
    }
    return file;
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
