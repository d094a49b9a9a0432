package io.warrenmq.rocketmq;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslHandler;
import io.warrenmq.client.ConnectionException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.rocketmq.remoting.ChannelEventListener;
import org.apache.rocketmq.remoting.netty.NettyClientConfig;
import org.apache.rocketmq.remoting.netty.NettyRemotingClient;
import org.jspecify.annotations.Nullable;

/** RocketMQ's connections, with a word when one closes and with TLS that verifies its peer. */
final class Remoting extends NettyRemotingClient {
  Remoting(NettyClientConfig config, EventLoopGroup loop, Consumer<String> onClose) {
    super(config, new Closings(onClose), loop, loop);
  }

  /** RocketMQ's own context trusts every certificate by default, and never checks a name. */
  void verifyPeers(@Nullable SSLContext given) {
    try {
      sslContext = new Verifying(given != null ? given : SSLContext.getDefault());
    } catch (java.security.NoSuchAlgorithmException missing) {
      throw new ConnectionException("This JVM has no TLS", missing);
    }
  }

  /** Left to itself, RocketMQ waits three seconds for its event thread. */
  @Override
  public void shutdown() {
    org.apache.rocketmq.common.ServiceThread events = nettyEventExecutor;
    events.shutdown(true);
    super.shutdown();
  }

  private static final class Verifying extends JdkSslContext {
    Verifying(SSLContext context) {
      super(
          context,
          true,
          null,
          IdentityCipherSuiteFilter.INSTANCE,
          null,
          ClientAuth.NONE,
          null,
          false);
    }

    /** RocketMQ asks before it knows the peer, so this handler gives way to one that does. */
    @Override
    protected SslHandler newHandler(io.netty.buffer.ByteBufAllocator allocator, boolean startTls) {
      return new SslHandler(newEngine(allocator)) {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It is the promise.
        public void connect(
            ChannelHandlerContext context,
            SocketAddress remote,
            SocketAddress local,
            ChannelPromise promise) {
          InetSocketAddress peer = (InetSocketAddress) remote;
          SSLEngine engine = newEngine(allocator, peer.getHostString(), peer.getPort());
          SSLParameters parameters = engine.getSSLParameters();
          parameters.setEndpointIdentificationAlgorithm("HTTPS");
          engine.setSSLParameters(parameters);
          context.pipeline().replace(this, "verified", new SslHandler(engine));
          context.connect(remote, local, promise);
        }
      };
    }
  }

  private record Closings(Consumer<String> onClose) implements ChannelEventListener {
    @Override
    public void onChannelClose(String address, io.netty.channel.Channel channel) {
      onClose.accept(address);
    }

    @Override
    public void onChannelConnect(String address, io.netty.channel.Channel channel) {}

    @Override
    public void onChannelException(String address, io.netty.channel.Channel channel) {}

    @Override
    public void onChannelIdle(String address, io.netty.channel.Channel channel) {}

    @Override
    public void onChannelActive(String address, io.netty.channel.Channel channel) {}
  }
}
