package io.warrenmq.client.amqp;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslHandler;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.function.Consumer;
import javax.net.ssl.SSLParameters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets up the native client's sockets: their buffers, their flushes and TLS. */
final class Sockets {
  private static final Logger LOG = LoggerFactory.getLogger(Sockets.class);
  private static final int FLUSHES_TO_MERGE = 256;
  private static final WriteBufferWaterMark WRITE_BUFFER =
      new WriteBufferWaterMark(512 << 10, 1 << 20);

  /** A connection's own ways in and out, beside those of the native client. */
  record Wire(Connection connection, FrameReader reader, FrameWriter writer) {}

  private Sockets() {}

  /** {@code onWritable} runs when a socket that was full has room again. */
  static ConnectionFactory factory(
      AmqpUri uri,
      EventLoop loop,
      Duration timeout,
      Consumer<Channel> onOpen,
      Runnable onWritable) {
    ConnectionFactory factory = uri.newFactory();
    factory.setAutomaticRecoveryEnabled(false);
    factory.setExceptionHandler(new QuietExceptionHandler());
    factory
        .netty()
        .eventLoopGroup(loop)
        .enqueuingTimeout(timeout)
        .channelCustomizer(onOpen.andThen(socket -> prepare(socket.pipeline(), onWritable)))
        .bootstrapCustomizer(bootstrap ->
            bootstrap
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, factory.getConnectionTimeout())
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, WRITE_BUFFER));
    if (uri.tls != null) {
      factory
          .netty()
          .sslContext(
              new JdkSslContext(
                  uri.tls,
                  true,
                  null,
                  IdentityCipherSuiteFilter.INSTANCE,
                  null,
                  ClientAuth.NONE,
                  null,
                  false));
    }
    return factory;
  }

  /** For after the handshake, in which the native client replaces its decoder. */
  static Wire takeOver(Connection connection, Channel socket) throws ClosedChannelException {
    FrameReader reader = new FrameReader();
    FrameWriter writer = socket.pipeline().get(FrameWriter.class);
    if (writer == null) {
      throw new ClosedChannelException();
    }
    // On the loop, or a read could pass between the two decoders.
    socket
        .eventLoop()
        .submit(() -> socket.pipeline().replace(LengthFieldBasedFrameDecoder.class, null, reader))
        .syncUninterruptibly();
    return new Wire(connection, reader, writer);
  }

  private static void prepare(ChannelPipeline pipeline, Runnable onWritable) {
    // Last, so that no other handler sees the frames one by one.
    pipeline.remove(FlushConsolidationHandler.class);
    pipeline.addLast(new FrameWriter(), new FlushConsolidationHandler(FLUSHES_TO_MERGE, true));
    SslHandler tls = pipeline.get(SslHandler.class);
    if (tls != null) {
      SSLParameters parameters = tls.engine().getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      tls.engine().setSSLParameters(parameters);
    }
    pipeline.addLast(
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (context.channel().isWritable()) {
              onWritable.run();
            }
          }
        });
  }

  /** A lost connection is reported once, by the link, and not again with a stack trace. */
  private static final class QuietExceptionHandler extends ForgivingExceptionHandler {
    @Override
    public void handleUnexpectedConnectionDriverException(
        Connection connection, Throwable failure) {
      LOG.debug("A connection failed", failure);
    }
  }
}
