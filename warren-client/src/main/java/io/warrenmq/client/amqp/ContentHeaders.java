package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.MalformedFrameException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.client.spi.Incoming;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Reads the frames that carry a message's properties. Brokers accept tables that are nested deeper
 * than the native client reads, and it closes its connection over one. Such headers are therefore
 * passed on as the bytes of one header, {@link Incoming#UNREAD_HEADERS}.
 */
final class ContentHeaders {
  private static final int FLAGS_AT = 12;
  private static final int HAS_TYPE_OR_ENCODING = 0xC000;

  private ContentHeaders() {}

  static AMQP.BasicProperties read(ByteBuffer payload) throws IOException {
    try {
      return parse(payload);
    } catch (MalformedFrameException _) {
      return parse(withHeadersAsBytes(payload.slice()));
    }
  }

  static ByteBuf readableFrame(int channel, ByteBuffer payload) throws IOException {
    ByteBuf frame = Unpooled.buffer();
    int start = Frames.begin(frame, AMQP.FRAME_HEADER, channel);
    try {
      parse(payload);
      frame.writeBytes(payload);
    } catch (MalformedFrameException _) {
      frame.writeBytes(withHeadersAsBytes(payload.slice()));
    }
    Frames.end(frame, start);
    return frame;
  }

  /** The native client's constructor starts after the class id. */
  private static AMQP.BasicProperties parse(ByteBuffer payload) throws IOException {
    return new AMQP.BasicProperties(
        new DataInputStream(
            new ByteArrayInputStream(
                payload.array(),
                payload.arrayOffset() + payload.position() + Short.BYTES,
                payload.remaining() - Short.BYTES)));
  }

  /** A table is its size and its bytes, and so reads as a value of the type {@code x} too. */
  private static ByteBuffer withHeadersAsBytes(ByteBuffer payload) {
    int tableAt = FLAGS_AT + Short.BYTES;
    for (int i = Integer.bitCount(payload.getShort(FLAGS_AT) & HAS_TYPE_OR_ENCODING); i > 0; i--) {
      tableAt += 1 + Byte.toUnsignedInt(payload.get(tableAt));
    }
    byte[] name = Incoming.UNREAD_HEADERS.getBytes(US_ASCII);
    int added = Integer.BYTES + 1 + name.length + 1;
    return ByteBuffer.allocate(payload.limit() + added)
        .put(payload.slice(0, tableAt))
        .putInt(added + payload.getInt(tableAt))
        .put((byte) name.length)
        .put(name)
        .put((byte) 'x')
        .put(payload.position(tableAt))
        .flip();
  }
}
