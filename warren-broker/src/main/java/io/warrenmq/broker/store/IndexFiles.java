package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Keeps the entries of a sealed segment's runs on disk, a block each, and loads them on demand. */
final class IndexFiles {
  private static final int LOADED_RUNS = 256;
  private static final int WINDOW_BYTES = 16 << 10;

  private final Disk disk;
  private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES);
  private final ArrayDeque<Run> loaded = new ArrayDeque<>();

  IndexFiles(Disk disk) {
    this.disk = disk;
  }

  /** Returns the run with its entries, which stay until another is loaded. */
  Run loaded(Run run) throws IOException {
    if (run.isLoaded()) {
      return run;
    }
    try (BlockReader file = new BlockReader(disk, FileNames.index(run.segment.number), window)) {
      Block block = file.blockAt(run.indexOffset);
      byte[] entries = block == null ? null : file.ops(block);
      if (entries == null) {
        throw file.damage(run.indexOffset, "a block does not match its checksum");
      }
      run.readEntries(new OpReader(entries));
    }
    loaded.add(run);
    if (loaded.size() > LOADED_RUNS) {
      loaded.remove().unload();
    }
    return run;
  }

  /** Writes and syncs the index of a segment that has none, and unloads its runs. */
  void write(Segment segment, long salt, ByteBuffer buffer) throws IOException {
    long end = FileHeader.BYTES;
    try (Disk.File file = disk.create(FileNames.index(segment.number))) {
      FileHeader header = new FileHeader(segment.number, salt, 0);
      BlockWriter writer = new BlockWriter(file, header, buffer);
      Ops entries = new Ops();
      for (Run run : segment.runs) {
        entries.clear();
        run.writeEntries(entries);
        Block block = writer.append(entries);
        run.indexOffset = block.offset();
        end = block.end();
      }
      writer.flush();
      file.sync();
    }
    segment.indexLength = end;
    segment.runs.forEach(Run::unload);
  }
}
