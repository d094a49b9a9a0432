package io.warrenmq.broker.connection;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.EventExecutor;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.routing.Session;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts connections, and reaches them on behalf of threads outside the event loops. */
public final class AmqpServer {
  private static final Logger log = LoggerFactory.getLogger(AmqpServer.class);

  private static final int LARGEST_READ_BYTES = 256 << 10;

  private final Services services;
  private final EventLoops eventLoops;
  private final Map<EventExecutor, Loop> loops = new HashMap<>();

  private final List<io.netty.channel.Channel> listeners = new ArrayList<>();

  public AmqpServer(Services services, EventLoops eventLoops) {
    this.services = services;
    this.eventLoops = eventLoops;
    eventLoops.group.forEach(executor -> loops.put(executor, new Loop((EventLoop) executor)));
    loops.values().forEach(Loop::startTicking);
    services.alarms().onChange(this::onAlarmChange);
  }

  private void onAlarmChange() {
    loops.values().forEach(loop -> loop.execute(() -> loop.links().forEach(Link::onAlarmChange)));
  }

  /** Returns the address, with its port, once connections are accepted there. */
  @SuppressWarnings("deprecation") // Netty 4.1, which Spring Boot 3 has, knows only this name.
  public InetSocketAddress listen(InetSocketAddress address, @Nullable SslContext tls)
      throws IOException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(eventLoops.group)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childOption(
                ChannelOption.RCVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator(512, 2048, LARGEST_READ_BYTES))
            .childOption(
                ChannelOption.WRITE_BUFFER_WATER_MARK,
                new WriteBufferWaterMark(
                    Limits.CONSUMER_BUFFER_BYTES / 2, Limits.CONSUMER_BUFFER_BYTES))
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel socket) {
                    accept(socket, tls);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      String cause = address.isUnresolved() ? "unknown host" : bound.cause().getMessage();
      throw new IOException(
          "cannot listen on "
              + address.getHostString()
              + ":"
              + address.getPort()
              + ": "
              + cause
              + "; choose another port or address",
          bound.cause());
    }
    listeners.add(bound.channel());
    return (InetSocketAddress) bound.channel().localAddress();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from how a refused socket closes.
  private void accept(SocketChannel socket, @Nullable SslContext tls) {
    socket.closeFuture().addListener(_ -> eventLoops.sockets.decrementAndGet());
    int limit = services.limits().maxConnections();
    if (eventLoops.sockets.incrementAndGet() > limit) {
      log.warn(
          "Refusing {}: the limit of {} connections is reached", socket.remoteAddress(), limit);
      socket.close();
      return;
    }
    if (tls != null) {
      socket.pipeline().addLast(tls.newHandler(socket.alloc()));
    }
    Loop loop = Objects.requireNonNull(loops.get(socket.eventLoop()));
    socket.pipeline().addLast(new Link(services, loop, socket, socket.remoteAddress()));
  }

  /** Runs the action for each connection on its own loop, and returns when all are done. */
  private void forEachLink(Consumer<Link> action) {
    loops.forEach((executor, loop) ->
        executor.submit(() -> loop.links().forEach(action)).syncUninterruptibly());
  }

  /** The open connections. Not for an event loop. */
  public List<ConnectionState> connections() {
    List<ConnectionState> states = new ArrayList<>();
    forEachLink(link -> Optional.ofNullable(ConnectionState.of(link)).ifPresent(states::add));
    return states;
  }

  /** Closes the open connections that pass the test, with 320 CONNECTION_FORCED and the reason. */
  public void closeConnections(Predicate<Session> which, String reason) {
    forEachLink(link -> {
      Session session = link.connection.session();
      if (session != null && which.test(session)) {
        link.connection.fail(ReplyCode.CONNECTION_FORCED.error("%s", reason), Method.NONE);
        link.flush();
      }
    });
  }

  /** Closes every socket without a word, as a network failure would. */
  public void dropConnections() {
    forEachLink(Link::close);
  }

  /** Stops accepting, and tells every client that the broker is going. */
  public void shutDown() {
    listeners.forEach(listener -> listener.close().awaitUninterruptibly());
    closeConnections(_ -> true, "broker forced connection closure with reason 'shutdown'");
  }
}
