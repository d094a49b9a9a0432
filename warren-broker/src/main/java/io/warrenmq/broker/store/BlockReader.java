package io.warrenmq.broker.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads and checks the blocks of one file, through a window of a fixed size. */
final class BlockReader implements Closeable {
  /** Receives the ops of a block that is whole. */
  interface Visitor {
    void visit(Block block, byte[] ops) throws IOException;
  }

  private final String description;
  private final Disk.File file;
  private final FileHeader header;
  private final long size;
  private final ByteBuffer window;
  private long windowStart;

  /** Borrows the window until it is closed. */
  BlockReader(Disk disk, String name, ByteBuffer window) throws IOException {
    this(disk, name, window, null);
  }

  /** For repair: takes the header as given, if one is, whatever the file has in its place. */
  BlockReader(Disk disk, String name, ByteBuffer window, @Nullable FileHeader assumed)
      throws IOException {
    this.description = disk.describe(name);
    this.window = window.limit(0);
    try {
      this.file = disk.open(name);
    } catch (NoSuchFileException missing) {
      throw new DamageException(description, 0, "it is missing");
    }
    try {
      this.header = assumed != null ? assumed : FileHeader.read(file, description);
      this.size = file.size();
    } catch (IOException failure) {
      file.close();
      throw failure;
    }
  }

  /** Opens a segment or an index, which must be the one that its name says. */
  static BlockReader ofLog(Disk disk, String name, long salt, ByteBuffer window)
      throws IOException {
    BlockReader file = new BlockReader(disk, name, window);
    if (file.header.number() != FileNames.number(name)) {
      file.close();
      throw file.damage(0, "it holds segment " + file.header.number());
    }
    if (file.header.salt() != salt) {
      file.close();
      throw file.damage(0, "it belongs to another data directory");
    }
    return file;
  }

  FileHeader header() {
    return header;
  }

  long size() {
    return size;
  }

  DamageException damage(long offset, String problem) {
    return new DamageException(description, offset, problem);
  }

  /**
   * Visits blocks from the start, up to the limit or the first that is not whole; returns where.
   */
  long scan(long limit, Visitor visitor) throws IOException {
    long offset = FileHeader.BYTES;
    while (offset < limit) {
      Block block = blockAt(offset);
      byte[] ops = block != null && messagesAreWhole(block) ? ops(block) : null;
      if (block == null || ops == null) {
        break;
      }
      try {
        visitor.visit(block, ops);
      } catch (MalformedException malformed) {
        throw damage(offset, malformed.problem());
      }
      offset = block.end();
    }
    return offset;
  }

  /** Visits the blocks of a file that was synced up to the length. */
  void scanWhole(long length, Visitor visitor) throws IOException {
    expectEnd(scan(length, visitor), length);
  }

  /** As {@link #scanWhole}, but it keeps nothing of what it reads. */
  void checkWhole(long length) throws IOException {
    long offset = FileHeader.BYTES;
    while (offset < length) {
      Block block = blockAt(offset);
      if (block == null || !messagesAreWhole(block) || !opsAreWhole(block)) {
        break;
      }
      offset = block.end();
    }
    expectEnd(offset, length);
  }

  private void expectEnd(long end, long length) throws DamageException {
    if (end != length) {
      throw damage(end, end >= size ? "it ends too soon" : "a block does not match its checksum");
    }
  }

  /** The block whose header stands at the offset, or null. Its content may yet be damaged. */
  @Nullable Block blockAt(long offset) throws IOException {
    if (offset > size - Block.HEADER_BYTES) {
      return null;
    }
    int at = show(offset, Block.HEADER_BYTES);
    if (window.getInt(at) != Block.MAGIC) {
      return null;
    }
    Block block = new Block(offset, window.getInt(at + 4), window.getInt(at + 8));
    boolean valid =
        block.messagesLength() >= 0
            && block.opsLength() >= 0
            && window.getInt(at + 12) == (int) block.newChecksum(header.key()).getValue();
    return valid ? block : null;
  }

  /** For repair: the block whose trailer ends at the offset and whose ops are whole, or null. */
  @Nullable Block blockEndingAt(long end) throws IOException {
    if (end > size || end < FileHeader.BYTES + Block.HEADER_BYTES + Block.TRAILER_BYTES) {
      return null;
    }
    int at = show(end - Block.TRAILER_BYTES, Block.TRAILER_BYTES);
    int messagesLength = window.getInt(at + 8);
    int opsLength = window.getInt(at + 12);
    long offset = end - new Block(0, messagesLength, opsLength).end();
    Block block = new Block(offset, messagesLength, opsLength);
    boolean possible = messagesLength >= 0 && opsLength >= 0 && offset >= FileHeader.BYTES;
    return possible && ops(block) != null ? block : null;
  }

  /** The first block whose header stands after the offset, or null. */
  @Nullable Block blockAfter(long offset) throws IOException {
    for (long at = offset + Block.ALIGNMENT; at < size; at += Block.ALIGNMENT) {
      Block block = blockAt(at);
      if (block != null) {
        return block;
      }
    }
    return null;
  }

  boolean messagesAreWhole(Block block) throws IOException {
    return isWhole(block, block.messagesOffset(), block.messagesLength(), 0);
  }

  private boolean opsAreWhole(Block block) throws IOException {
    return isWhole(block, block.opsOffset(), block.opsLength(), Integer.BYTES);
  }

  private boolean isWhole(Block block, long from, int length, int checksumAt) throws IOException {
    if (block.end() > size) {
      return false;
    }
    CRC32C crc = block.newChecksum(header.key());
    for (long at = from; at < from + length; ) {
      ByteBuffer piece = piece(at, from + length);
      at += piece.remaining();
      crc.update(piece);
    }
    return trailer(block, checksumAt) == (int) crc.getValue();
  }

  /** The block's ops, or null if they are not whole. */
  byte @Nullable [] ops(Block block) throws IOException {
    if (block.end() > size) {
      return null;
    }
    ByteBuffer ops = ByteBuffer.allocate(block.opsLength());
    while (ops.hasRemaining()) {
      ops.put(piece(block.opsOffset() + ops.position(), block.opsOffset() + block.opsLength()));
    }
    CRC32C crc = block.newChecksum(header.key());
    crc.update(ops.array());
    return trailer(block, Integer.BYTES) == (int) crc.getValue() ? ops.array() : null;
  }

  private int trailer(Block block, int at) throws IOException {
    return window.getInt(show(block.trailerOffset() + at, Integer.BYTES));
  }

  /** As much of the range as the window holds, and at least a byte. */
  private ByteBuffer piece(long from, long to) throws IOException {
    int at = show(from, 1);
    return window.slice(at, (int) Math.min(to - from, window.limit() - at));
  }

  /** Moves the window over the bytes if need be, and returns where in it they start. */
  private int show(long offset, int length) throws IOException {
    if (offset < windowStart || offset + length > windowStart + window.limit()) {
      windowStart = offset;
      window.clear().limit((int) Math.min(window.capacity(), size - offset));
      try {
        file.read(window, offset);
      } catch (IOException failure) {
        window.limit(0);
        throw failure;
      }
    }
    return (int) (offset - windowStart);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
