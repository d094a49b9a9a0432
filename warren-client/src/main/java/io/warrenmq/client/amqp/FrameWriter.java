package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.impl.AMQImpl;
import com.rabbitmq.client.impl.ContentHeaderPropertyWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.Unpooled;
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
  private static final int MOST_BODY_FRAME_BYTES = 128 << 10;

  private @Nullable ChannelHandlerContext context;

  /** On the heap, where small writes cost a fraction of what they do in a socket's buffer. */
  private final ByteBuf gathered = Unpooled.buffer(2 * BUFFER_BYTES);

  private final DataOutputStream gatheredStream =
      new DataOutputStream(new ByteBufOutputStream(gathered));

  /**
   * As the channel's {@code basicPublish}, but the native client does not count it. After an
   * exception nothing is written, and after an error the socket is closed.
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
    int before = gathered.writerIndex();
    try {
      writeMethod(number, exchange, routingKey, mandatory);
      writeHeader(number, properties, body.length, mostPayload);
      writeBody(socket, number, body, Math.min(mostPayload, MOST_BODY_FRAME_BYTES));
    } catch (IOException | RuntimeException e) {
      // Huge headers have grown the buffer too.
      gathered.writerIndex(before).capacity(before + BUFFER_BYTES);
      throw e;
    } catch (Error e) {
      // The broker must not get a message that its sender has not counted.
      gathered.clear();
      socket.close();
      throw e;
    }
    socket.pipeline().flush();
  }

  @Override
  public void write(ChannelHandlerContext socket, Object message, ChannelPromise promise) {
    // An empty buffer is the native client asking when all before it has been written.
    if (message instanceof ByteBuf frame
        && frame.isReadable()
        && frame.readableBytes() <= SMALL_BYTES) {
      gathered.writeBytes(frame);
      frame.release();
      promise.trySuccess();
      passOnIfFull(socket);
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

  private void writeMethod(int channel, String exchange, String routingKey, boolean mandatory) {
    int start = Frames.begin(gathered, AMQP.FRAME_METHOD, channel);
    gathered.writeInt(Frames.basicMethod(AMQImpl.Basic.Publish.INDEX)).writeShort(0);
    writeName(exchange);
    writeName(routingKey);
    Frames.end(gathered.writeBoolean(mandatory), start);
  }

  /** A destination has checked that its names fit. */
  private void writeName(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    gathered.writeByte(bytes.length).writeBytes(bytes);
  }

  private void writeHeader(
      int channel, AMQP.BasicProperties properties, int bodyBytes, int mostPayload)
      throws IOException {
    int start = Frames.begin(gathered, AMQP.FRAME_HEADER, channel);
    gathered.writeShort(AMQImpl.Basic.INDEX).writeShort(0).writeLong(bodyBytes);
    properties.writePropertiesTo(new ContentHeaderPropertyWriter(gatheredStream));
    int bytes = Frames.end(gathered, start);
    if (bytes > mostPayload) {
      throw new IllegalArgumentException(
          "its headers and properties take "
              + bytes
              + " bytes, and the broker's frame_max leaves room for "
              + mostPayload);
    }
  }

  private void writeBody(ChannelHandlerContext socket, int channel, byte[] body, int mostPayload) {
    for (int written = 0; written < body.length; written += mostPayload) {
      passOnIfFull(socket);
      int start = Frames.begin(gathered, AMQP.FRAME_BODY, channel);
      gathered.writeBytes(body, written, Math.min(mostPayload, body.length - written));
      Frames.end(gathered, start);
    }
    passOnIfFull(socket);
  }

  private void passOnIfFull(ChannelHandlerContext socket) {
    if (gathered.readableBytes() >= BUFFER_BYTES) {
      passOn(socket);
    }
  }

  /** In pieces of a size that Netty pools. */
  private void passOn(ChannelHandlerContext socket) {
    while (gathered.isReadable()) {
      int bytes = Math.min(BUFFER_BYTES, gathered.readableBytes());
      ByteBuf piece = socket.alloc().ioBuffer(bytes).writeBytes(gathered, bytes);
      socket.write(piece).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
    gathered.clear();
  }
}
