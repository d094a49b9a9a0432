package io.warrenmq.broker.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The unit of every file, which counts whole or not at all: a header, messages, ops, a checksum for
 * each of the two, and padding to a multiple of eight bytes.
 */
record Block(long offset, int messagesLength, int opsLength) {
  static final int MAGIC = 0xB10C_57A7;
  static final int HEADER_BYTES = 16;
  static final int TRAILER_BYTES = 8;
  static final int ALIGNMENT = 8;

  long messagesOffset() {
    return offset + HEADER_BYTES;
  }

  long opsOffset() {
    return messagesOffset() + messagesLength;
  }

  long end() {
    return (opsOffset() + opsLength + TRAILER_BYTES + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** Starts a checksum that is right for this file and place only. As it is, it is the header's. */
  CRC32C newChecksum(long salt) {
    CRC32C crc = new CRC32C();
    crc.update(
        ByteBuffer.allocate(24)
            .putLong(salt)
            .putLong(offset)
            .putInt(messagesLength)
            .putInt(opsLength)
            .flip());
    return crc;
  }
}
