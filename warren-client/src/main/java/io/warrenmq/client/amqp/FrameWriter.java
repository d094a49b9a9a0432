package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.impl.AMQImpl;
import com.rabbitmq.client.impl.ContentHeaderPropertyWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a socket's frames into few buffers, and frames messages straight into them. The native
 * client would take several locks and make a buffer and a write for each of a message's three
 * frames. A failed write fails the connection, so nobody waits for one. Confined to the loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty's calls return the promise they are given.
final class FrameWriter extends ChannelOutboundHandlerAdapter {
  private static final int SMALL_BYTES = 2 << 10;
  private static final int BUFFER_BYTES = 16 << 10;

  private @Nullable ChannelHandlerContext context;
  private @Nullable ByteBuf gathered;

  /**
   * As the channel's {@code basicPublish}, but the native client does not count it. Nothing is
   * written if this throws.
   */
  void publish(
      Channel channel,
      String exchange,
      String routingKey,
      boolean mandatory,
      AMQP.BasicProperties properties,
      byte[] body)
      throws IOException {
    ChannelHandlerContext socket = context;
    if (socket == null) {
      throw new ClosedChannelException();
    }
    int number = channel.getChannelNumber();
    int mostPayload = Frames.mostPayloadBytes(channel.getConnection());
    ByteBuf out = room(socket, SMALL_BYTES);
    int before = out.writerIndex();
    try {
      writeMethod(out, number, exchange, routingKey, mandatory);
      writeHeader(out, number, properties, body.length, mostPayload);
    } catch (IOException | RuntimeException e) {
      out.writerIndex(before);
      throw e;
    }
    for (int written = 0; written < body.length; ) {
      int bytes = Math.min(mostPayload, body.length - written);
      out = room(socket, bytes + Frames.OVERHEAD_BYTES);
      int start = Frames.begin(out, AMQP.FRAME_BODY, number);
      Frames.end(out.writeBytes(body, written, bytes), start);
      written += bytes;
    }
    socket.pipeline().flush();
  }

  @Override
  public void write(ChannelHandlerContext socket, Object message, ChannelPromise promise) {
    // An empty buffer is the native client asking when all before it has been written.
    if (message instanceof ByteBuf frame
        && frame.isReadable()
        && frame.readableBytes() <= SMALL_BYTES) {
      room(socket, frame.readableBytes()).writeBytes(frame);
      frame.release();
      promise.trySuccess();
    } else {
      passOn(socket);
      socket.write(message, promise);
    }
  }

  @Override
  public void flush(ChannelHandlerContext socket) {
    passOn(socket);
    socket.flush();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext socket) {
    context = socket;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext socket) {
    context = null;
    passOn(socket);
  }

  private static void writeMethod(
      ByteBuf out, int channel, String exchange, String routingKey, boolean mandatory) {
    int start = Frames.begin(out, AMQP.FRAME_METHOD, channel);
    out.writeInt(Frames.basicMethod(AMQImpl.Basic.Publish.INDEX)).writeShort(0);
    writeName(out, exchange);
    writeName(out, routingKey);
    Frames.end(out.writeBoolean(mandatory), start);
  }

  /** A destination has checked that its names fit. */
  private static void writeName(ByteBuf out, String name) {
    byte[] bytes = name.getBytes(UTF_8);
    out.writeByte(bytes.length).writeBytes(bytes);
  }

  private static void writeHeader(
      ByteBuf out, int channel, AMQP.BasicProperties properties, int bodyBytes, int mostPayload)
      throws IOException {
    int start = Frames.begin(out, AMQP.FRAME_HEADER, channel);
    out.writeShort(AMQImpl.Basic.INDEX).writeShort(0).writeLong(bodyBytes);
    properties.writePropertiesTo(
        new ContentHeaderPropertyWriter(new DataOutputStream(new ByteBufOutputStream(out))));
    int bytes = Frames.end(out, start);
    if (bytes > mostPayload) {
      throw new IllegalArgumentException(
          "its headers and properties take "
              + bytes
              + " bytes, and the broker's frame_max leaves room for "
              + mostPayload);
    }
  }

  private ByteBuf room(ChannelHandlerContext socket, int bytes) {
    if (gathered != null && gathered.writableBytes() < bytes) {
      passOn(socket);
    }
    if (gathered == null) {
      gathered = socket.alloc().ioBuffer(Math.max(bytes, BUFFER_BYTES));
    }
    return gathered;
  }

  private void passOn(ChannelHandlerContext socket) {
    ByteBuf full = gathered;
    gathered = null;
    if (full != null) {
      socket.write(full).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
  }
}
