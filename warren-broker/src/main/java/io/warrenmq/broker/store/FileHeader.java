package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * What every file of the store starts with. Blocks follow it.
 *
 * @param number of the segment; in a checkpoint, of the first segment that it does not cover
 * @param salt random, and the same in all files of a directory, so that repair can do without a
 *     header that is damaged
 * @param previousLength in a segment, where the segment before it ends
 */
record FileHeader(long number, long salt, long previousLength) {
  static final int FORMAT_VERSION = 1;
  static final int BYTES = 40;

  /** "WARRENMQ". The magic, the version and the checksum keep their place in every format. */
  private static final long MAGIC = 0x5741_5252_454E_4D51L;

  private static final int CHECKED_BYTES = BYTES - Integer.BYTES;

  /**
   * Part of each block's checksums, so that neither what a reused file held before nor a message's
   * body can pass for a block.
   */
  long key() {
    return salt + number;
  }

  void write(Disk.File file) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES);
    bytes.putLong(MAGIC).putInt(FORMAT_VERSION);
    bytes.putLong(number).putLong(salt).putLong(previousLength);
    file.write(bytes.putInt(checksum(bytes)).flip(), 0);
  }

  static FileHeader read(Disk.File file, String description) throws IOException {
    if (file.size() < BYTES) {
      throw new DamageException(description, 0, "it is too short to hold its header");
    }
    ByteBuffer bytes = ByteBuffer.allocate(BYTES);
    file.read(bytes, 0);
    if (bytes.flip().getLong() != MAGIC || bytes.getInt(CHECKED_BYTES) != checksum(bytes)) {
      throw new DamageException(description, 0, "its header does not match its checksum");
    }
    int version = bytes.getInt();
    if (version != FORMAT_VERSION) {
      throw new IOException(
          description
              + " has format version "
              + version
              + ", and this release of Warren reads version "
              + FORMAT_VERSION
              + "; use the newer release that wrote it");
    }
    return new FileHeader(bytes.getLong(), bytes.getLong(), bytes.getLong());
  }

  private static int checksum(ByteBuffer header) {
    CRC32C crc = new CRC32C();
    crc.update(header.slice(0, CHECKED_BYTES));
    return (int) crc.getValue();
  }
}
