package io.warrenmq.server.api;

import static io.warrenmq.server.http.Role.MANAGEMENT;
import static io.warrenmq.server.json.Json.object;

import io.warrenmq.broker.ConnectionInfo;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connections, their channels and their consumers. */
record Connections(Management management) {
  private static final String ONE = "api/connections/{name}";

  void addTo(Routes routes) {
    for (String scope : List.of("api/", "api/vhosts/{vhost}/")) {
      routes.list(
          scope + "connections", MANAGEMENT, request -> visible(request).map(Connections::json));
      routes.list(
          scope + "channels",
          MANAGEMENT,
          request -> visible(request).flatMap(Connections::channels));
    }
    for (String path : List.of("api/consumers", "api/consumers/{vhost}")) {
      routes.list(path, MANAGEMENT, request -> consumers(request, _ -> true));
    }
    routes.list(
        "api/connections/username/{user}",
        MANAGEMENT,
        request -> ofUser(request).map(Connections::json));
    routes.change(
        "DELETE api/connections/username/{user}",
        MANAGEMENT,
        request -> ofUser(request).forEach(it -> close(request, it)));
    routes.add("GET " + ONE, MANAGEMENT, request -> json(existing(request)));
    routes.change("DELETE " + ONE, MANAGEMENT, request -> close(request, existing(request)));
    routes.list(ONE + "/channels", MANAGEMENT, request -> channels(existing(request)));
    routes.add("GET api/channels/{name}", MANAGEMENT, Connections::channel);
  }

  private void close(Request request, ConnectionInfo connection) {
    if (!connection.user().equals(request.caller().user().name())) {
      request.caller().require(Role.ADMINISTRATOR);
    }
    String reason = request.header("X-Reason");
    management.closeConnection(
        connection.name(), reason.isEmpty() ? "Closed via management plugin" : reason);
  }

  private static Stream<ConnectionInfo> visible(Request request) {
    return within(request, request.caller().visibleConnections());
  }

  private static Stream<ConnectionInfo> within(Request request, List<ConnectionInfo> connections) {
    Set<String> hosts =
        request.hosts().stream().map(VirtualHostManagement::name).collect(Collectors.toSet());
    return connections.stream().filter(connection -> hosts.contains(connection.virtualHost()));
  }

  private static Stream<ConnectionInfo> ofUser(Request request) {
    return visible(request).filter(connection -> connection.user().equals(request.part("user")));
  }

  private static ConnectionInfo existing(Request request) {
    String name = request.part("name");
    return visible(request)
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElseThrow(() -> HttpError.notFound("connection", name));
  }

  private static Object channel(Request request) {
    String name = request.part("name");
    return visible(request)
        .flatMap(Connections::channels)
        .filter(it -> name.equals(it.get("name")))
        .findFirst()
        .orElseThrow(() -> HttpError.notFound("channel", name));
  }

  /** As in RabbitMQ, whoever sees a queue sees its consumers. */
  static Stream<Map<String, @Nullable Object>> consumers(
      Request request, Predicate<ConnectionInfo.Consumer> wanted) {
    return within(request, request.caller().management().connections())
        .flatMap(connection ->
            connection.channels().stream()
                .flatMap(channel ->
                    channel.consumers().stream()
                        .filter(wanted)
                        .map(consumer -> json(connection, channel, consumer))));
  }

  private static Map<String, @Nullable Object> json(ConnectionInfo connection) {
    return object(
        "name", connection.name(),
        "user_provided_name",
            connection.clientProperties().get("connection_name") instanceof String name
                ? name
                : null,
        "vhost", connection.virtualHost(),
        "user", connection.user(),
        "node", Api.NODE,
        "state", connection.blocked() ? "blocked" : "running",
        "type", "network",
        "protocol", "AMQP 0-9-1",
        "ssl", connection.tls(),
        "host", connection.local().getAddress().getHostAddress(),
        "port", connection.local().getPort(),
        "peer_host", connection.peer().getAddress().getHostAddress(),
        "peer_port", connection.peer().getPort(),
        "connected_at", connection.connectedAt().toEpochMilli(),
        "timeout", connection.heartbeatSeconds(),
        "channels", connection.channels().size(),
        "client_properties", connection.clientProperties());
  }

  private static Stream<Map<String, @Nullable Object>> channels(ConnectionInfo connection) {
    return connection.channels().stream().map(channel -> json(connection, channel));
  }

  private static Map<String, @Nullable Object> json(
      ConnectionInfo connection, ConnectionInfo.Channel channel) {
    return object(
        "name", nameOf(connection, channel),
        "number", channel.number(),
        "vhost", connection.virtualHost(),
        "user", connection.user(),
        "node", Api.NODE,
        "state", "running",
        "confirm", channel.confirms(),
        "transactional", channel.transactional(),
        "prefetch_count", channel.prefetch(),
        "consumer_count", channel.consumers().size(),
        "messages_unacknowledged", channel.unacknowledged(),
        "messages_unconfirmed", channel.unconfirmed(),
        "message_stats", object("publish", channel.published(), "deliver_get", channel.delivered()),
        "connection_details",
            object(
                "name", connection.name(),
                "peer_host", connection.peer().getAddress().getHostAddress(),
                "peer_port", connection.peer().getPort()));
  }

  private static Map<String, @Nullable Object> json(
      ConnectionInfo connection, ConnectionInfo.Channel channel, ConnectionInfo.Consumer consumer) {
    return object(
        "consumer_tag", consumer.tag(),
        "queue", object("name", consumer.queue(), "vhost", connection.virtualHost()),
        "ack_required", consumer.acknowledges(),
        "exclusive", consumer.exclusive(),
        "active", consumer.active(),
        "prefetch_count", consumer.prefetch(),
        "arguments", consumer.arguments(),
        "channel_details",
            object(
                "name", nameOf(connection, channel),
                "number", channel.number(),
                "user", connection.user(),
                "connection_name", connection.name()));
  }

  private static String nameOf(ConnectionInfo connection, ConnectionInfo.Channel channel) {
    return connection.name() + " (" + channel.number() + ")";
  }
}
