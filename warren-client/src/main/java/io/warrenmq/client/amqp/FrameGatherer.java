package io.warrenmq.client.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import org.jspecify.annotations.Nullable;

/**
 * Copies small frames into one buffer. The native client writes three for each message, and queuing
 * each for the socket costs more than copying it. A failed write fails the connection, so nobody
 * waits on these frames' promises.
 */
@SuppressWarnings(
    "FutureReturnValueIgnored") // Netty's calls return the promise that they are given.
final class FrameGatherer extends ChannelOutboundHandlerAdapter {
  static final int SMALL_BYTES = 2 << 10;
  private static final int BUFFER_BYTES = 16 << 10;

  private @Nullable ByteBuf gathered;

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    // An empty buffer is the native client asking when all before it has been written.
    if (!(message instanceof ByteBuf frame)
        || !frame.isReadable()
        || frame.readableBytes() > SMALL_BYTES) {
      passOn(context);
      context.write(message, promise);
      return;
    }
    if (gathered != null && gathered.writableBytes() < frame.readableBytes()) {
      passOn(context);
    }
    if (gathered == null) {
      gathered = context.alloc().ioBuffer(BUFFER_BYTES);
    }
    gathered.writeBytes(frame);
    frame.release();
    promise.trySuccess();
  }

  @Override
  public void flush(ChannelHandlerContext context) {
    passOn(context);
    context.flush();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    passOn(context);
  }

  private void passOn(ChannelHandlerContext context) {
    ByteBuf full = gathered;
    gathered = null;
    if (full != null) {
      context.write(full).addListener(io.netty.channel.ChannelFutureListener.CLOSE_ON_FAILURE);
    }
  }
}
