package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.FRAME_ERROR;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.Frame;

/** Cuts a connection's input into frames. It can stop at a frame and offer it again. */
final class FrameDecoder {
  /** Takes frames. */
  interface Handler {
    /** Returns false if what the client opened with is not AMQP 0-9-1. */
    boolean onProtocolHeader(long header);

    /**
     * The payload is the buffer's readable bytes, and is valid only during the call. Returns false
     * to stop here, and be offered the same frame next time.
     */
    boolean onFrame(int type, int channel, ByteBuf payload);
  }

  private static final int WINDOW_BYTES = 16 << 10;

  private final ByteBuf window;
  private ByteBuf input = Unpooled.EMPTY_BUFFER;
  private int maxPayloadBytes = Limits.HANDSHAKE_FRAME_BYTES - Frame.OVERHEAD_BYTES;
  private boolean sawProtocolHeader;
  private boolean discarding;

  FrameDecoder(ByteBuf window) {
    this.window = window;
  }

  /**
   * Small frames are read from a copy on the heap, since each access to direct memory is checked at
   * length. The decoders of one thread can share it.
   */
  static ByteBuf newWindow() {
    return Unpooled.wrappedBuffer(new byte[WINDOW_BYTES]);
  }

  void limitFrames(int frameMax) {
    // Some clients count only the payload against the limit, and RabbitMQ lets them.
    maxPayloadBytes = frameMax;
  }

  /** Takes over the buffer. */
  void add(ByteBufAllocator allocator, ByteBuf bytes) {
    input = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(allocator, input, bytes);
  }

  /**
   * Offers each whole frame. Returns false if the handler stopped. After a malformed frame, which
   * throws, there is no telling where the next begins, so all further input is dropped.
   */
  boolean decode(Handler handler) {
    try {
      if (!sawProtocolHeader && input.readableBytes() >= Long.BYTES) {
        sawProtocolHeader = true;
        discarding |= !handler.onProtocolHeader(input.readLong());
      }
      return !sawProtocolHeader || decodeFrames(handler);
    } finally {
      if (discarding || !input.isReadable()) {
        release();
      } else if (input.readerIndex() >= input.readableBytes()) {
        input.discardReadBytes();
      }
    }
  }

  private boolean decodeFrames(Handler handler) {
    while (!discarding && input.readableBytes() >= Frame.PREFIX_BYTES) {
      int start = input.readerIndex();
      int frameBytes = Frame.OVERHEAD_BYTES + payloadBytes(input, start);
      if (frameBytes > input.readableBytes()) {
        break;
      }
      ByteBuf stretch =
          frameBytes > WINDOW_BYTES
              ? input.slice(start, frameBytes)
              : window
                  .clear()
                  .writeBytes(input, start, Math.min(input.readableBytes(), WINDOW_BYTES));
      try {
        if (!offerFrames(stretch, handler)) {
          return false;
        }
      } finally {
        input.skipBytes(stretch.readerIndex());
      }
    }
    return true;
  }

  private int payloadBytes(ByteBuf in, int frameStart) {
    int size = in.getInt(frameStart + 3);
    if (size < 0 || size > maxPayloadBytes) {
      discarding = true;
      throw FRAME_ERROR.error(
          "frame of %s bytes is larger than the limit of %d",
          Integer.toUnsignedString(size), maxPayloadBytes);
    }
    return size;
  }

  private boolean offerFrames(ByteBuf in, Handler handler) {
    int end = in.writerIndex();
    int at = in.readerIndex();
    try {
      while (!discarding && end - at >= Frame.PREFIX_BYTES) {
        int typeAndChannel = in.getUnsignedMedium(at);
        int payloadEnd = at + Frame.PREFIX_BYTES + payloadBytes(in, at);
        if (payloadEnd >= end) {
          break;
        }
        if (in.getUnsignedByte(payloadEnd) != Frame.END) {
          discarding = true;
          throw FRAME_ERROR.error("invalid frame end marker");
        }
        in.setIndex(at + Frame.PREFIX_BYTES, payloadEnd);
        if (!handler.onFrame(typeAndChannel >>> Short.SIZE, typeAndChannel & 0xFFFF, in)) {
          return false;
        }
        at = payloadEnd + 1;
      }
      return true;
    } finally {
      in.setIndex(at, end);
    }
  }

  /** Drops all input, from the next frame on. */
  void discard() {
    discarding = true;
  }

  void release() {
    input.release();
    input = Unpooled.EMPTY_BUFFER;
  }
}
