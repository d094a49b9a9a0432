package io.warrenmq.broker.connection;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Wire;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A connection's frames on their way out. Many go into one buffer. A large body is encoded only as
 * the socket takes it, so a client that stops reading holds little direct memory.
 */
final class Outbound {
  private static final int CHUNK_BYTES = 64 << 10;
  private static final int SMALLEST_CHUNK_BYTES = 256;
  private static final int LARGE_BODY_BYTES = 32 << 10;

  /** Encoded frames, or the rest of a large body. */
  private static final class Waiting {
    final @Nullable ByteBuf frames;
    final byte[] content;
    final int channel;
    int position;

    Waiting(@Nullable ByteBuf frames, byte[] content, int channel, int position) {
      this.frames = frames;
      this.content = content;
      this.channel = channel;
      this.position = position;
    }
  }

  private static final byte[] NO_CONTENT = {};

  private final io.netty.channel.Channel socket;
  private final Memory memory;
  private final Runnable flushSoon;
  private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(2);
  private long waitingBytes;
  private ByteBuf chunk = Unpooled.EMPTY_BUFFER;
  private boolean chunkOpen;
  private int expectedChunkBytes = SMALLEST_CHUNK_BYTES;
  private int frameStart;
  private int maxBodyFrameBytes = Limits.FRAME_BYTES - Frame.OVERHEAD_BYTES;
  private long sentBytes;

  Outbound(io.netty.channel.Channel socket, Memory memory, Runnable flushSoon) {
    this.socket = socket;
    this.memory = memory;
    this.flushSoon = flushSoon;
  }

  void limitFrames(int frameMax) {
    maxBodyFrameBytes = frameMax - Frame.OVERHEAD_BYTES;
  }

  /** Begins a method frame. Its arguments follow, and then {@link #end}. */
  Outbound method(int channel, int method) {
    begin(Frame.METHOD, channel);
    chunk.writeInt(method);
    return this;
  }

  private void begin(int type, int channel) {
    openChunk();
    frameStart = chunk.writerIndex();
    chunk.writeMedium(type << Short.SIZE | channel).writeInt(0);
  }

  private void openChunk() {
    if (!chunkOpen) {
      // On the heap until it is sealed, since each access to direct memory is checked at length.
      chunk = socket.alloc().heapBuffer(expectedChunkBytes);
      chunkOpen = true;
      flushSoon.run();
    }
  }

  Outbound octet(int value) {
    chunk.writeByte(value);
    return this;
  }

  Outbound bit(boolean value) {
    return octet(value ? 1 : 0);
  }

  Outbound shortInt(int value) {
    chunk.writeShort(value);
    return this;
  }

  /** Four bytes; a larger count is given as the largest that clients take. */
  Outbound count(long value) {
    chunk.writeInt((int) Math.min(value, Integer.MAX_VALUE));
    return this;
  }

  Outbound longInt(long value) {
    chunk.writeLong(value);
    return this;
  }

  /** Bytes that are encoded already. */
  Outbound raw(byte[] bytes) {
    chunk.writeBytes(bytes);
    return this;
  }

  Outbound shortString(String text) {
    Wire.writeShortString(chunk, text);
    return this;
  }

  /** A short string that is cut, with an ellipsis, if the text is too long for one. */
  Outbound shortText(String text) {
    if (text.getBytes(StandardCharsets.UTF_8).length <= Wire.SHORT_STRING_BYTES) {
      return shortString(text);
    }
    CharBuffer fitting = CharBuffer.wrap(text);
    StandardCharsets.UTF_8
        .newEncoder()
        .encode(fitting, ByteBuffer.allocate(Wire.SHORT_STRING_BYTES - 3), true);
    return shortString(text.substring(0, fitting.position()) + "...");
  }

  Outbound longString(String text) {
    Wire.writeLongString(chunk, text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  Outbound table(FieldTable table) {
    Wire.writeTable(chunk, table);
    return this;
  }

  /** The arguments of a close. */
  Outbound reason(AmqpException error, int failedMethod) {
    shortInt(error.code().number()).shortText(error.replyText());
    chunk.writeInt(failedMethod);
    return this;
  }

  void end() {
    endFrame();
    sealIfFull();
  }

  private void endFrame() {
    chunk.setInt(frameStart + 3, chunk.writerIndex() - frameStart - Frame.PREFIX_BYTES);
    chunk.writeByte(Frame.END);
  }

  /** Ends a method that carries content, and adds that. */
  void endWith(int channel, Message message) {
    endFrame();
    byte[] content = message.content();
    begin(Frame.HEADER, channel);
    chunk.writeInt(Frame.BASIC_CLASS << Short.SIZE).writeLong(message.bodySize());
    chunk.writeBytes(content, 0, message.propertiesLength());
    endFrame();
    if (message.bodySize() >= LARGE_BODY_BYTES) {
      seal();
      memory.add(content.length);
      waitingBytes += content.length;
      waiting.add(new Waiting(null, content, channel, message.propertiesLength()));
      return;
    }
    for (int at = message.propertiesLength(); at < content.length; ) {
      at += writeBodyFrame(chunk, channel, content, at);
    }
    sealIfFull();
  }

  private int writeBodyFrame(ByteBuf into, int channel, byte[] content, int from) {
    int length = Math.min(maxBodyFrameBytes, content.length - from);
    into.writeMedium(Frame.BODY << Short.SIZE | channel).writeInt(length);
    into.writeBytes(content, from, length).writeByte(Frame.END);
    return length;
  }

  void heartbeat() {
    begin(Frame.HEARTBEAT, 0);
    end();
  }

  void protocolHeader() {
    openChunk();
    chunk.writeLong(Frame.PROTOCOL_HEADER);
  }

  private void sealIfFull() {
    if (chunk.writerIndex() >= CHUNK_BYTES) {
      seal();
    }
  }

  private void seal() {
    if (chunkOpen) {
      int length = chunk.writerIndex();
      expectedChunkBytes = Math.max(SMALLEST_CHUNK_BYTES, length + length / 8);
      ByteBuf frames = socket.alloc().ioBuffer(length).writeBytes(chunk);
      waitingBytes += length;
      waiting.add(new Waiting(frames, NO_CONTENT, 0, 0));
      dropChunk();
    }
  }

  private void dropChunk() {
    chunk.release();
    chunk = Unpooled.EMPTY_BUFFER;
    chunkOpen = false;
  }

  /** Whether another delivery may be added. */
  boolean hasRoom() {
    return waitingBytes < Limits.CONSUMER_BUFFER_BYTES && socket.isWritable();
  }

  /** What the client has yet to read, beyond the socket's own buffers. */
  long waitingBytes() {
    return waitingBytes;
  }

  long sentBytes() {
    return sentBytes;
  }

  boolean isEmpty() {
    return !chunkOpen && waiting.isEmpty();
  }

  /** Hands the socket as much as it will take. The rest waits for it to be writable again. */
  void flush() {
    if (!socket.isWritable()) {
      return;
    }
    seal();
    if (waiting.isEmpty()) {
      return;
    }
    while (!waiting.isEmpty() && socket.isWritable()) {
      ByteBuf next = nextBuffer();
      sentBytes += next.readableBytes();
      var _ = socket.write(next, socket.voidPromise());
    }
    socket.flush();
  }

  private ByteBuf nextBuffer() {
    Waiting first = waiting.element();
    if (first.frames != null) {
      waiting.remove();
      waitingBytes -= first.frames.readableBytes();
      return first.frames;
    }
    int length = Math.min(maxBodyFrameBytes, first.content.length - first.position);
    ByteBuf frame = socket.alloc().ioBuffer(length + Frame.OVERHEAD_BYTES);
    first.position += writeBodyFrame(frame, first.channel, first.content, first.position);
    if (first.position == first.content.length) {
      waiting.remove();
      waitingBytes -= first.content.length;
      memory.add(-first.content.length);
    }
    return frame;
  }

  /** Drops what has not been sent, once the socket is closed. */
  void discard() {
    dropChunk();
    for (Waiting next = waiting.poll(); next != null; next = waiting.poll()) {
      if (next.frames != null) {
        next.frames.release();
      }
      memory.add(-next.content.length);
    }
    waitingBytes = 0;
  }
}
