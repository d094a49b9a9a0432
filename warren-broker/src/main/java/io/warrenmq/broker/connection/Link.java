package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.INTERNAL_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.RESOURCE_ERROR;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Method;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ties a connection to its socket: when to read, when to flush, and when to give up on it. */
final class Link extends ChannelInboundHandlerAdapter {
  private static final Logger log = LoggerFactory.getLogger(Link.class);

  /** How long a client has to confirm a close. */
  private static final long CLOSE_NANOS = TimeUnit.SECONDS.toNanos(3);

  final Connection connection;
  final io.netty.channel.Channel socket;
  private final Loop loop;
  private final Outbound out;
  private final FrameDecoder decoder;

  /** Whether reading has stopped at a frame that cannot be taken yet. */
  private boolean stalled;

  private boolean flushListed;
  private boolean closeWhenFlushed;
  private boolean closed;
  private boolean hasDeadline = true;
  private long deadlineNanos;
  private long lastReadNanos;
  private long lastWriteNanos;
  private long sentBytesAtLastTick;
  private long receivedBytes;

  Link(Services services, Loop loop, io.netty.channel.Channel socket, SocketAddress peer) {
    this.socket = socket;
    this.loop = loop;
    this.decoder = new FrameDecoder(loop.frameWindow);
    this.out = new Outbound(socket, services.memory(), this::flushSoon);
    this.connection = new Connection(services, loop, this, out, peer);
    this.deadlineNanos = System.nanoTime() + services.limits().handshakeTimeout().toNanos();
  }

  long receivedBytes() {
    return receivedBytes;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    loop.add(this);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    receivedBytes += bytes.readableBytes();
    decoder.add(context.alloc(), bytes);
    if (!stalled) {
      decode();
      // Now, so that a burst is not held up by the little that a queue sets aside for a consumer.
      loop.deliverReady();
    }
  }

  private void decode() {
    lastReadNanos = loop.readClock();
    connection.beforeFrames();
    boolean stall = false;
    try {
      stall = !decoder.decode(connection);
      connection.afterFrames();
    } catch (AmqpException malformed) {
      connection.fail(malformed, Method.NONE);
    } catch (RuntimeException | OutOfMemoryError failure) {
      failInternally(failure);
    }
    if (stall != stalled) {
      stalled = stall;
      socket.config().setAutoRead(!stall);
    }
  }

  private void failInternally(Throwable failure) {
    log.error("Closing the connection of {} for an internal error", connection.peer, failure);
    decoder.discard();
    connection.fail(INTERNAL_ERROR.error("see the broker's log"), Method.NONE);
  }

  void resume() {
    if (stalled && !closed) {
      decode();
    }
  }

  void onAlarmChange() {
    if (connection.intake.unblock()) {
      resume();
    }
  }

  void opened(int frameMax) {
    hasDeadline = false;
    lastWriteNanos = loop.roughNanos();
    decoder.limitFrames(frameMax);
    out.limitFrames(frameMax);
  }

  void flushSoon() {
    if (!flushListed) {
      flushListed = true;
      loop.flushSoon(this);
    }
  }

  void deliverReady() {
    try {
      connection.deliverReady();
      if (!out.hasRoom()) {
        out.flush();
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      abort(failure);
    }
  }

  void requestSync() {
    try {
      connection.requestSync();
    } catch (RuntimeException | OutOfMemoryError failure) {
      abort(failure);
    }
  }

  /** Once a turn of the loop, if there is anything to do. */
  void flush() {
    try {
      boolean wasFull = !out.hasRoom();
      boolean replied = !closed && connection.onSynced();
      connection.deliverReady();
      flushListed = false;
      if (closed) {
        out.discard();
        return;
      }
      out.flush();
      if (replied || wasFull) {
        resume();
      }
      if (closeWhenFlushed && out.isEmpty()) {
        socket.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
      } else if (socket.isWritable() && (connection.hasReadyDeliveries() || !out.isEmpty())) {
        flushSoon();
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      abort(failure);
    }
  }

  /** A frame may be half-written, so nothing more can be said. */
  private void abort(Throwable failure) {
    log.error("Dropping the connection of {} for an internal error", connection.peer, failure);
    out.discard();
    close();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (socket.isWritable()) {
      flushSoon();
    }
  }

  /** Gives the client a moment to confirm the close. */
  void closeSoon() {
    hasDeadline = true;
    deadlineNanos = loop.readClock() + CLOSE_NANOS;
    flushSoon();
    connection.resumeLater.run();
  }

  void closeOnceFlushed() {
    closeWhenFlushed = true;
    decoder.discard();
    closeSoon();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // However it ends, the handler is removed.
  void close() {
    socket.close();
  }

  /** Twice a second: heartbeats and timeouts. */
  void tick(long nowNanos) {
    if (hasDeadline) {
      if (nowNanos - deadlineNanos > 0) {
        close();
      }
      return;
    }
    if (stalled) {
      lastReadNanos = nowNanos;
    }
    long silentNanos = nowNanos - lastReadNanos;
    long heartbeatNanos = TimeUnit.SECONDS.toNanos(connection.handshake.heartbeatSeconds);
    if (heartbeatNanos > 0 && silentNanos > 2 * heartbeatNanos + Loop.TICK_NANOS) {
      log.warn("Closing the connection of {}: it missed its heartbeats", connection.peer);
      close();
      return;
    }
    if (connection.intake.isReceiving() && silentNanos > Limits.CONTENT_TIMEOUT.toNanos()) {
      connection.fail(
          RESOURCE_ERROR.error(
              "the rest of a message did not come within %d s", Limits.CONTENT_TIMEOUT.toSeconds()),
          Method.BASIC_PUBLISH);
      return;
    }
    sendHeartbeat(nowNanos, heartbeatNanos);
    checkAckTimeouts(nowNanos);
  }

  private void sendHeartbeat(long nowNanos, long heartbeatNanos) {
    if (out.sentBytes() != sentBytesAtLastTick) {
      sentBytesAtLastTick = out.sentBytes();
      lastWriteNanos = nowNanos - Loop.TICK_NANOS;
    }
    if (heartbeatNanos > 0 && nowNanos - lastWriteNanos >= heartbeatNanos / 2 && out.isEmpty()) {
      out.heartbeat();
    }
  }

  private void checkAckTimeouts(long nowNanos) {
    for (Channel channel : List.copyOf(connection.channels())) {
      try {
        channel.deliveries.checkAckTimeout(nowNanos);
      } catch (AmqpException timeout) {
        connection.refuse(timeout, channel, Method.NONE);
      }
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof IOException) {
      log.debug("Lost the connection of {}", connection.peer, cause);
      close();
    } else if (cause instanceof DecoderException && cause.getCause() != null) {
      log.warn(
          "TLS with {} failed: {}", connection.peer, cause.getCause().getClass().getSimpleName());
      close();
    } else {
      abort(cause);
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    closed = true;
    loop.remove(this);
    try {
      connection.release();
    } finally {
      decoder.release();
      out.discard();
    }
  }
}
