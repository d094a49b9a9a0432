package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.MalformedFrameException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.Unpooled;
import io.warrenmq.client.spi.Incoming;
import java.io.DataInputStream;
import java.io.IOException;

/**
 * Reads the frames that carry a message's properties. Brokers accept tables that are nested deeper
 * than the native client reads, and it closes its connection over one. Such headers are therefore
 * passed on as the bytes of one header, {@link Incoming#UNREAD_HEADERS}.
 */
final class ContentHeaders {
  private static final int FLAGS_AT = 12;
  private static final int HAS_TYPE_OR_ENCODING = 0xC000;

  private ContentHeaders() {}

  static AMQP.BasicProperties read(ByteBuf payload) throws IOException {
    try {
      return parse(payload);
    } catch (MalformedFrameException _) {
      return parse(withHeadersAsBytes(payload));
    }
  }

  static ByteBuf readableFrame(int channel, ByteBuf payload) throws IOException {
    ByteBuf readable = payload;
    try {
      parse(payload);
    } catch (MalformedFrameException _) {
      readable = withHeadersAsBytes(payload);
    }
    ByteBuf frame = Unpooled.buffer(readable.capacity() + Frames.OVERHEAD_BYTES);
    int start = Frames.begin(frame, AMQP.FRAME_HEADER, channel);
    Frames.end(frame.writeBytes(readable, 0, readable.capacity()), start);
    return frame;
  }

  private static AMQP.BasicProperties parse(ByteBuf payload) throws IOException {
    return new AMQP.BasicProperties(
        new DataInputStream(new ByteBufInputStream(payload.readerIndex(Short.BYTES))));
  }

  /** A table is its size and its bytes, and so reads as a value of the type {@code x} too. */
  private static ByteBuf withHeadersAsBytes(ByteBuf payload) {
    int flags = payload.readerIndex(FLAGS_AT).readUnsignedShort();
    for (int i = Integer.bitCount(flags & HAS_TYPE_OR_ENCODING); i > 0; i--) {
      payload.skipBytes(payload.readUnsignedByte());
    }
    int tableAt = payload.readerIndex();
    byte[] name = Incoming.UNREAD_HEADERS.getBytes(US_ASCII);
    int added = Integer.BYTES + 1 + name.length + 1;
    return Unpooled.buffer(payload.capacity() + added)
        .writeBytes(payload, 0, tableAt)
        .writeInt(added + payload.getInt(tableAt))
        .writeByte(name.length)
        .writeBytes(name)
        .writeByte('x')
        .writeBytes(payload);
  }
}
