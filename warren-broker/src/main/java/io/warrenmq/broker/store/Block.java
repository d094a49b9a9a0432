package io.warrenmq.broker.store;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The unit of every file, which counts whole or not at all: a header, messages, ops, padding to a
 * multiple of eight bytes, and a trailer. That has a checksum for the messages and one for the ops,
 * and their lengths again, so that repair can find a block from its end.
 */
record Block(long offset, int messagesLength, int opsLength) {
  static final int MAGIC = 0xB10C_57A7;
  static final int HEADER_BYTES = 16;
  static final int TRAILER_BYTES = 16;
  static final int ALIGNMENT = 8;

  long messagesOffset() {
    return offset + HEADER_BYTES;
  }

  long opsOffset() {
    return messagesOffset() + messagesLength;
  }

  long trailerOffset() {
    return (opsOffset() + opsLength + ALIGNMENT - 1) & -ALIGNMENT;
  }

  long end() {
    return trailerOffset() + TRAILER_BYTES;
  }

  /** Starts a checksum that is right for this file and place only. As it is, it is the header's. */
  CRC32C newChecksum(long key) {
    CRC32C crc = new CRC32C();
    crc.update(
        ByteBuffer.allocate(24)
            .putLong(key)
            .putLong(offset)
            .putInt(messagesLength)
            .putInt(opsLength)
            .flip());
    return crc;
  }
}
