package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Appends blocks of any size to a file through one buffer of a fixed size. */
final class BlockWriter {
  private static final byte[] PADDING = new byte[Block.ALIGNMENT];

  private final Disk.File file;
  private final long key;
  private final ByteBuffer buffer;
  private final MessageCodec codec = new MessageCodec();
  private final ByteBuffer framing = ByteBuffer.allocate(Block.HEADER_BYTES);

  /** Where in the file the buffer's first byte belongs. */
  private long flushed;

  /** Covers the buffer from {@link #summedTo} on, while a block's messages are being put. */
  private @Nullable CRC32C messagesChecksum;

  private int summedTo;

  /** Writes the header, and stands after it. */
  BlockWriter(Disk.File file, FileHeader header, ByteBuffer buffer) throws IOException {
    this.file = file;
    this.key = header.key();
    this.buffer = buffer;
    header.write(file);
    seek(FileHeader.BYTES);
  }

  /** Drops what is buffered and goes on at the position, as after a failed write. */
  void seek(long position) {
    buffer.clear();
    messagesChecksum = null;
    flushed = position;
  }

  Block append(Ops ops) throws IOException {
    return append(List.of(), 0, ops);
  }

  Block append(List<Message> messages, int messagesLength, Ops ops) throws IOException {
    Block block = new Block(flushed + buffer.position(), messagesLength, ops.length());
    CRC32C ofMessages = block.newChecksum(key);
    framing.clear().putInt(Block.MAGIC).putInt(messagesLength).putInt(ops.length());
    put(framing.putInt((int) ofMessages.getValue()).array(), Block.HEADER_BYTES);

    messagesChecksum = ofMessages;
    summedTo = buffer.position();
    for (Message message : messages) {
      int prefixLength = codec.encodePrefix(message);
      put(codec.prefix(), prefixLength);
      put(message.content(), message.content().length);
    }
    sumMessages();
    messagesChecksum = null;

    CRC32C ofOps = block.newChecksum(key);
    ofOps.update(ops.bytes(), 0, ops.length());
    put(ops.bytes(), ops.length());
    put(PADDING, (int) (block.trailerOffset() - flushed - buffer.position()));
    framing.clear().putInt((int) ofMessages.getValue()).putInt((int) ofOps.getValue());
    put(framing.putInt(messagesLength).putInt(ops.length()).array(), Block.TRAILER_BYTES);
    return block;
  }

  private void put(byte[] bytes, int length) throws IOException {
    int done = 0;
    while (length - done > buffer.remaining()) {
      int part = buffer.remaining();
      buffer.put(bytes, done, part);
      done += part;
      flush();
    }
    buffer.put(bytes, done, length - done);
  }

  private void sumMessages() {
    if (messagesChecksum != null) {
      messagesChecksum.update(buffer.slice(summedTo, buffer.position() - summedTo));
    }
    summedTo = 0;
  }

  /** Hands what is buffered to the file, without a sync. */
  void flush() throws IOException {
    sumMessages();
    int length = buffer.position();
    file.write(buffer.flip(), flushed);
    flushed += length;
    buffer.clear();
  }
}
