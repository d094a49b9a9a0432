package io.warrenmq.broker.connection;

import io.netty.handler.ssl.SslHandler;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.queue.Consumer;
import io.warrenmq.broker.routing.Session;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open connection at one moment. It is taken on the connection's loop, for any thread. */
public record ConnectionState(
    Session session,
    InetSocketAddress peer,
    InetSocketAddress local,
    boolean tls,
    long connectedAtMillis,
    boolean blocked,
    int heartbeatSeconds,
    FieldTable clientProperties,
    List<ChannelState> channels) {

  /** One of its channels. */
  public record ChannelState(
      int number,
      boolean confirms,
      boolean transactional,
      int prefetch,
      int unacknowledged,
      long unconfirmed,
      long published,
      long delivered,
      List<Consumer> consumers) {

    static ChannelState of(Channel channel) {
      Confirms confirms = channel.confirms();
      Deliveries deliveries = channel.deliveries;
      return new ChannelState(
          channel.number,
          confirms != null,
          channel.transaction() != null,
          deliveries.prefetch(),
          deliveries.unacked.size(),
          confirms == null ? 0 : confirms.owedCount(),
          channel.publisher.published(),
          deliveries.delivered(),
          deliveries.subscriptions().stream().map(each -> each.consumer).toList());
    }
  }

  /** Null if it is not yet open, or no longer. */
  static @Nullable ConnectionState of(Link link) {
    Connection connection = link.connection;
    Session session = connection.session();
    if (session == null
        || connection.isClosing()
        || !(connection.peer instanceof InetSocketAddress peer)
        || !(link.socket.localAddress() instanceof InetSocketAddress local)) {
      return null;
    }
    return new ConnectionState(
        session,
        peer,
        local,
        link.socket.pipeline().get(SslHandler.class) != null,
        connection.handshake.startedAtMillis,
        connection.intake.isBlocked(),
        connection.handshake.heartbeatSeconds,
        connection.handshake.clientProperties,
        connection.channels().stream()
            .map(ChannelState::of)
            .sorted(Comparator.comparingInt(ChannelState::number))
            .toList());
  }
}
