package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.ACCESS_REFUSED;
import static io.warrenmq.broker.protocol.ReplyCode.COMMAND_INVALID;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_ALLOWED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.auth.Access;
import io.warrenmq.broker.auth.User;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.routing.Session;
import io.warrenmq.broker.routing.VirtualHost;
import java.net.SocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** From {@code connection.start} to {@code connection.open}, and what was agreed on the way. */
final class Handshake {
  private static final Logger log = LoggerFactory.getLogger(Handshake.class);

  private static final FieldTable SERVER_PROPERTIES =
      FieldTable.EMPTY
          .with("product", "Warren")
          .with(
              "version",
              Objects.requireNonNullElse(
                  Handshake.class.getPackage().getImplementationVersion(), "unreleased"))
          .with("platform", "Java")
          .with(
              "capabilities",
              Stream.of(
                      "publisher_confirms",
                      "exchange_exchange_bindings",
                      "basic.nack",
                      "consumer_cancel_notify",
                      "connection.blocked",
                      "consumer_priorities",
                      "authentication_failure_close",
                      "per_consumer_qos",
                      "direct_reply_to")
                  .collect(Collectors.toMap(name -> name, _ -> true)));

  private final Services services;
  private final Outbound out;
  private final SocketAddress peer;
  private int expected = Method.CONNECTION_START_OK;
  private @Nullable User user;

  final long startedAtMillis;
  FieldTable clientProperties = FieldTable.EMPTY;
  int channelMax;
  int frameMax;
  int heartbeatSeconds;

  Handshake(Services services, Outbound out, SocketAddress peer) {
    this.services = services;
    this.out = out;
    this.peer = peer;
    this.startedAtMillis = services.clock().millis();
  }

  void start() {
    out.method(0, Method.CONNECTION_START).octet(0).octet(9).table(SERVER_PROPERTIES);
    out.longString("PLAIN AMQPLAIN").longString("en_US").end();
  }

  boolean clientSupports(String capability) {
    return clientProperties.table("capabilities").flag(capability);
  }

  /** Returns the session once the connection is open. */
  @Nullable Session onMethod(int method, ByteBuf in) {
    if (method != expected) {
      throw COMMAND_INVALID.error("unexpected method %s in the handshake", Method.describe(method));
    }
    if (method == Method.CONNECTION_OPEN) {
      return open(Wire.readShortString(in));
    }
    if (method == Method.CONNECTION_START_OK) {
      logIn(in);
    } else {
      tune(in);
    }
    return null;
  }

  private void logIn(ByteBuf in) {
    clientProperties = Wire.readTable(in);
    String mechanism = Wire.readShortString(in);
    Map.Entry<String, byte[]> login = credentials(mechanism, Wire.readLongString(in));
    user = services.users().authenticate(login.getKey(), login.getValue(), peer);
    if (user == null) {
      log.warn(
          "Refusing the login from {}: {}",
          peer,
          Connection.printable(services.users().whyRefused(login.getKey(), peer)));
      throw ACCESS_REFUSED.error(
          "Login was refused using authentication mechanism %s. For details see the broker logfile.",
          mechanism);
    }
    out.method(0, Method.CONNECTION_TUNE).shortInt(services.limits().channelMax());
    out.count(Limits.FRAME_BYTES).shortInt(Limits.HEARTBEAT_SECONDS).end();
    expected = Method.CONNECTION_TUNE_OK;
  }

  private static Map.Entry<String, byte[]> credentials(String mechanism, byte[] response) {
    return switch (mechanism) {
      case "PLAIN" -> {
        String[] parts = new String(response, UTF_8).split("\0", -1);
        if (parts.length != 3) {
          throw ACCESS_REFUSED.error("Login was refused: the PLAIN response is malformed");
        }
        yield Map.entry(parts[1], parts[2].getBytes(UTF_8));
      }
      case "AMQPLAIN" -> {
        FieldTable fields = Wire.readFields(Unpooled.wrappedBuffer(response));
        yield Map.entry(fields.text("LOGIN", ""), fields.text("PASSWORD", "").getBytes(UTF_8));
      }
      default -> throw COMMAND_INVALID.error("unknown authentication mechanism '%s'", mechanism);
    };
  }

  private void tune(ByteBuf in) {
    channelMax =
        negotiated("channel_max", in.readUnsignedShort(), 1, services.limits().channelMax());
    frameMax =
        negotiated(
            "frame_max", in.readUnsignedInt(), Limits.HANDSHAKE_FRAME_BYTES, Limits.FRAME_BYTES);
    heartbeatSeconds = in.readUnsignedShort();
    expected = Method.CONNECTION_OPEN;
  }

  /** To a client 0 means no limit, which is above any that the broker has. */
  private static int negotiated(String name, long value, int least, int most) {
    if (value == 0 || value > most) {
      throw NOT_ALLOWED.error(
          "negotiated %s = %s is higher than the maximum allowed value (%d)",
          name, value == 0 ? "0 (no limit)" : value, most);
    }
    if (value < least) {
      throw NOT_ALLOWED.error(
          "negotiated %s = %d is lower than the minimum allowed value (%d)", name, value, least);
    }
    return (int) value;
  }

  private Session open(String hostName) {
    VirtualHost host = services.hosts().find(hostName);
    if (host == null) {
      throw NOT_ALLOWED.error("vhost %s not found", hostName);
    }
    Access access = new Access(services.users(), Objects.requireNonNull(user));
    if (!access.mayEnter(hostName)) {
      throw NOT_ALLOWED.error(
          "access to vhost '%s' refused for user '%s'", hostName, access.user().name());
    }
    out.method(0, Method.CONNECTION_OPEN_OK).shortString("").end();
    return new Session(host, access);
  }
}
