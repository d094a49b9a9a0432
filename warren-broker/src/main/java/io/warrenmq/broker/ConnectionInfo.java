package io.warrenmq.broker;

import io.netty.util.NetUtil;
import io.warrenmq.broker.connection.ConnectionState;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An open connection at one moment.
 *
 * @param blocked whether it tried to publish under an alarm, and waits
 */
public record ConnectionInfo(
    String virtualHost,
    String user,
    InetSocketAddress peer,
    InetSocketAddress local,
    boolean tls,
    Instant connectedAt,
    boolean blocked,
    int heartbeatSeconds,
    Map<String, @Nullable Object> clientProperties,
    List<Channel> channels) {

  /** A channel. {@code published} and {@code delivered} count from its opening. */
  public record Channel(
      int number,
      boolean confirms,
      boolean transactional,
      int prefetch,
      int unacknowledged,
      long unconfirmed,
      long published,
      long delivered,
      List<Consumer> consumers) {}

  /**
   * A subscription to a queue.
   *
   * @param active false while it stands by for a single active consumer
   */
  public record Consumer(
      String queue,
      String tag,
      boolean acknowledges,
      boolean exclusive,
      boolean active,
      int prefetch,
      Map<String, @Nullable Object> arguments) {}

  /** Its two addresses, which no other open connection has. */
  public String name() {
    return name(peer, local);
  }

  static String name(InetSocketAddress peer, InetSocketAddress local) {
    return NetUtil.toSocketAddressString(peer) + " -> " + NetUtil.toSocketAddressString(local);
  }

  static ConnectionInfo of(ConnectionState state) {
    return new ConnectionInfo(
        state.session().host().name(),
        state.session().access().user().name(),
        state.peer(),
        state.local(),
        state.tls(),
        Instant.ofEpochMilli(state.connectedAtMillis()),
        state.blocked(),
        state.heartbeatSeconds(),
        state.clientProperties().plain(),
        state.channels().stream().map(ConnectionInfo::channel).toList());
  }

  private static Channel channel(ConnectionState.ChannelState state) {
    return new Channel(
        state.number(),
        state.confirms(),
        state.transactional(),
        state.prefetch(),
        state.unacknowledged(),
        state.unconfirmed(),
        state.published(),
        state.delivered(),
        state.consumers().stream()
            .map(consumer ->
                new Consumer(
                    consumer.queue().name(),
                    consumer.options().tag(),
                    !consumer.options().noAck(),
                    consumer.options().exclusive(),
                    consumer.queue().isActive(consumer),
                    consumer.options().prefetch(),
                    consumer.options().arguments().plain()))
            .toList());
  }
}
