package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ledger as it stood at the end of a segment. It stands in for the ops of that segment and all
 * before it, so those among them that hold no wanted message can go.
 *
 * @param nextSegment the first segment that it does not cover
 */
record Checkpoint(long nextSegment, long bytes) {
  private static final int BLOCK_BYTES = 16 << 10;

  /** Makes the ledger durable, leaving out dead segments. It must stand just before the segment. */
  static Checkpoint write(Disk disk, Ledger ledger, long nextSegment, ByteBuffer buffer)
      throws IOException {
    for (Segment segment : ledger.segments.values()) {
      if (!segment.isDead() && segment.indexLength == 0) {
        ledger.index.write(segment, ledger.salt, buffer);
      }
    }
    FileHeader header = new FileHeader(nextSegment, ledger.salt, 0);
    // The copy first: it is then never the older one, whose segments may be gone. And the sync of
    // its name covers those of the indexes.
    replace(disk, FileNames.CHECKPOINT_COPY, ledger, header, buffer);
    return new Checkpoint(nextSegment, replace(disk, FileNames.CHECKPOINT, ledger, header, buffer));
  }

  private static long replace(
      Disk disk, String name, Ledger ledger, FileHeader header, ByteBuffer buffer)
      throws IOException {
    long bytes;
    try (Disk.File file = disk.create(FileNames.NEXT_CHECKPOINT)) {
      bytes = writeBlocks(ledger, new BlockWriter(file, header, buffer));
      file.sync();
    }
    disk.rename(FileNames.NEXT_CHECKPOINT, name);
    disk.syncDirectory();
    return bytes;
  }

  private static long writeBlocks(Ledger ledger, BlockWriter writer) throws IOException {
    Ops ops = new Ops();
    for (Map.Entry<Long, byte[]> definition : ledger.definitions.entrySet()) {
      begin(Ops.DEFINE, ops, writer).number(definition.getKey()).blob(definition.getValue());
    }
    for (Map.Entry<Long, Long> mark : ledger.undeliveredFrom.entrySet()) {
      begin(Ops.UNDELIVERED, ops, writer).number(mark.getKey()).number(mark.getValue());
    }
    for (Segment segment : ledger.segments.values()) {
      if (segment.runs.stream().anyMatch(run -> run.durable)) {
        begin(Ops.SEGMENT, ops, writer).number(segment.number);
        ops.number(segment.length).number(segment.indexLength);
        for (Run run : segment.runs) {
          if (run.durable) {
            run.writeSummary(begin(Ops.RUN, ops, writer).number(segment.number));
          }
        }
      }
    }
    for (Map.Entry<Long, Ledger.Lane> lane : ledger.lanes.entrySet()) {
      for (Map.Entry<Long, Integer> returns : lane.getValue().returns().entrySet()) {
        begin(Ops.RETURNED, ops, writer).number(lane.getKey());
        ops.number(returns.getKey()).number(returns.getValue());
      }
    }
    Block last = writer.append(ops.number(Ops.END));
    writer.flush();
    return last.end();
  }

  private static Ops begin(int op, Ops ops, BlockWriter writer) throws IOException {
    if (ops.length() >= BLOCK_BYTES) {
      writer.append(ops);
      ops.clear();
    }
    return ops.number(op);
  }

  /** Fills an empty ledger from the checkpoint or from its copy. */
  static Checkpoint read(Disk disk, String name, Ledger ledger, ByteBuffer window)
      throws IOException {
    try (BlockReader file = new BlockReader(disk, name, window)) {
      boolean[] ended = {false};
      file.scanWhole(file.size(), (_, ops) -> ended[0] = apply(new OpReader(ops), ledger));
      if (!ended[0]) {
        throw file.damage(file.size(), "it ends too soon");
      }
      ledger.salt = file.header().salt();
      ledger.sortRuns();
      return new Checkpoint(file.header().number(), file.size());
    }
  }

  /** Returns whether the ops are the checkpoint's last. */
  static boolean apply(OpReader ops, Ledger ledger) throws IOException {
    int op = 0;
    while (ops.hasMore()) {
      op = ops.nextOp();
      switch (op) {
        case Ops.SEGMENT -> {
          Segment segment = ledger.addSegment(ops.number());
          segment.length = ops.number();
          segment.indexLength = ops.number();
        }
        case Ops.RUN -> {
          Run run = Run.readSummary(ops, known(ledger.segments.get(ops.number())));
          ledger.lane(run.lane).durable().runs().add(run);
        }
        case Ops.END -> {}
        default -> ledger.applyRare(op, ops);
      }
    }
    return op == Ops.END;
  }

  private static Segment known(@Nullable Segment segment) throws MalformedException {
    if (segment == null) {
      throw new MalformedException("a run lies in a segment that is not listed");
    }
    return segment;
  }
}
