package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For repair: reads files past their damage, and notes where that is. */
final class DamagedFiles {
  /** For a file whose length nothing records, so that what follows its last block is no damage. */
  static final long OPEN_ENDED = Long.MAX_VALUE;

  private static final int WINDOW_BYTES = 256 << 10;

  /** Receives what is left of a file, in order. */
  interface Visitor {
    /** The ops are whole; the messages may not be. */
    void ops(Block block, OpReader ops) throws IOException;

    /** Ops are missing here. If the block is known, its messages may still be whole. */
    default void gap(@Nullable Block block) throws IOException {}
  }

  private final Disk disk;
  private final List<String> names;
  private final Map<String, FileHeader> headers = new HashMap<>();
  private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES);
  private final long salt;

  DamagedFiles(Disk disk) throws IOException {
    this.disk = disk;
    this.names = disk.list();
    Map<Long, Integer> votes = new HashMap<>();
    for (String name : names.stream().filter(FileNames::isOwn).toList()) {
      try (BlockReader file = new BlockReader(disk, name, window)) {
        headers.put(name, file.header());
        votes.merge(file.header().salt(), 1, Integer::sum);
      } catch (DamageException damaged) {
        // A walk reports it, if the file is of any use.
      }
    }
    salt =
        votes.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(0L);
    headers.values().removeIf(header -> header.salt() != salt);
  }

  List<String> names() {
    return names;
  }

  /** Null unless the file is there, with a header that is whole and of this directory. */
  @Nullable FileHeader header(String name) {
    return headers.get(name);
  }

  /** Visits all blocks up to the length, and returns a line for each damaged stretch. */
  List<String> walk(String name, long number, long length, Visitor visitor) throws IOException {
    if (!names.contains(name)) {
      visitor.gap(null);
      return List.of(name + " is missing");
    }
    List<String> damage = new ArrayList<>();
    FileHeader header = headers.get(name);
    if (header == null || header.number() != number) {
      damage.add(stretch(name, 0, FileHeader.BYTES));
    }
    try (BlockReader file = new BlockReader(disk, name, window, new FileHeader(number, salt, 0))) {
      for (long at = FileHeader.BYTES; at < length; ) {
        Block block = file.blockAt(at);
        byte[] ops = block == null ? null : file.ops(block);
        boolean whole = block != null && ops != null && file.messagesAreWhole(block);
        long end = block != null ? block.end() : nextBlock(file, at, length);
        if (!whole) {
          if (length == OPEN_ENDED && file.blockAfter(at) == null) {
            break;
          }
          damage.add(stretch(name, at, end));
        }
        if (block == null) {
          block = blockFromItsEnd(file, at, end, visitor);
          ops = block == null ? null : file.ops(block);
        }
        visit(block, ops, visitor);
        at = end;
      }
    }
    return List.copyOf(damage);
  }

  private static void visit(@Nullable Block block, byte @Nullable [] ops, Visitor visitor)
      throws IOException {
    try {
      if (block != null && ops != null) {
        visitor.ops(block, new OpReader(ops));
        return;
      }
    } catch (MalformedException nonsense) {
      // Its checksum is right, but the rest of it is as lost as if it were not.
    }
    visitor.gap(block);
  }

  private static long nextBlock(BlockReader file, long after, long length) throws IOException {
    Block next = file.blockAfter(after);
    return next == null ? length : Math.min(next.offset(), length);
  }

  /** The last block of a damaged stretch, if its ops are whole. Any before it are a gap. */
  private static @Nullable Block blockFromItsEnd(
      BlockReader file, long from, long to, Visitor visitor) throws IOException {
    Block block = file.blockEndingAt(to);
    if (block == null || block.offset() < from) {
      return null;
    }
    if (block.offset() > from) {
      visitor.gap(null);
    }
    return block;
  }

  private static String stretch(String name, long from, long to) {
    return name + " is damaged from offset " + from + " to " + to;
  }
}
