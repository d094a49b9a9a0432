package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.spi.TransportSettings;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * An AMQP URI with any number of addresses. {@code java.net.URI} reads neither those nor a host
 * with an underscore, and its errors repeat the password.
 */
final class AmqpUri {
  private static final Pattern SHAPE =
      Pattern.compile("(?is)amqps?://(?:(.*)@)?([^/?@]+)(?:/([^/?]*))?(?:\\?(.*))?");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[([0-9a-fA-F:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");
  private static final Pattern PARAMETER =
      Pattern.compile("(heartbeat|connection_timeout|channel_max)=(\\d{1,9})");
  static final int MAX_BODY_BYTES = 512 << 20;
  private static final Duration MAX_CONNECT = Duration.ofSeconds(5);

  final List<Address> addresses;
  final @Nullable SSLContext tls;
  private final ConnectionFactory factory = new ConnectionFactory();

  private AmqpUri(Matcher uri, TransportSettings settings) {
    tls = tlsOf(settings);
    int defaultPort =
        tls == null
            ? ConnectionFactory.DEFAULT_AMQP_PORT
            : ConnectionFactory.DEFAULT_AMQP_OVER_SSL_PORT;
    addresses =
        Stream.of(uri.group(2).split(",", -1))
            .map(text -> address(text.strip(), defaultPort))
            .toList();
    factory.setHost(addresses.getFirst().getHost());
    factory.setPort(addresses.getFirst().getPort());
    if (uri.group(3) != null && !uri.group(3).isEmpty()) {
      factory.setVirtualHost(decode(uri.group(3)));
    }
    if (settings.username() != null) {
      factory.setUsername(settings.username());
      factory.setPassword(settings.password());
    } else if (uri.group(1) != null) {
      String[] login = uri.group(1).split(":", 2);
      factory.setUsername(decode(login[0]));
      factory.setPassword(login.length == 2 ? decode(login[1]) : "");
    }
    int timeoutMillis = Math.clamp(settings.timeout().toMillis(), 1, Integer.MAX_VALUE);
    factory.setChannelRpcTimeout(timeoutMillis);

    // A dead address must leave time to try the next one. The handshake has two steps, each with
    // half.
    factory.setHandshakeTimeout((int) Math.min(timeoutMillis, 2 * MAX_CONNECT.toMillis()));
    factory.setConnectionTimeout((int) Math.min(timeoutMillis, MAX_CONNECT.toMillis()));
    factory.setRequestedHeartbeat(Math.clamp(settings.heartbeat().toSeconds(), 1, 65_535));
    // The most that a broker can be set to take; less would break the connection over a message
    // that it accepted.
    factory.setMaxInboundMessageBodySize(MAX_BODY_BYTES);
    if (uri.group(4) != null) {
      Stream.of(uri.group(4).split("&")).filter(text -> !text.isEmpty()).forEach(this::apply);
    }
  }

  static AmqpUri parse(TransportSettings settings) {
    Matcher uri = SHAPE.matcher(settings.uri());
    if (!uri.matches()) {
      throw new IllegalArgumentException(
          "An AMQP URI has the form amqp://user:password@host:port/vhost, with %2F for a slash in the virtual host");
    }
    return new AmqpUri(uri, settings);
  }

  /** A factory of its own, without TLS, which each I/O mode sets in its own way. */
  ConnectionFactory newFactory() {
    return factory.clone();
  }

  private void apply(String text) {
    Matcher parameter = PARAMETER.matcher(text);
    if (!parameter.matches()) {
      throw new IllegalArgumentException(
          "The URI's parameter '"
              + text.split("=", 2)[0]
              + "' is not understood: heartbeat, connection_timeout and channel_max are, each with a number");
    }
    int value = Integer.parseInt(parameter.group(2));
    switch (parameter.group(1)) {
      case "heartbeat" -> factory.setRequestedHeartbeat(value);
      case "connection_timeout" -> factory.setConnectionTimeout(value);
      default -> factory.setRequestedChannelMax(value);
    }
  }

  private static @Nullable SSLContext tlsOf(TransportSettings settings) {
    if (!settings.uri().regionMatches(true, 0, "amqps:", 0, 6)) {
      if (settings.tls() != null) {
        throw new IllegalArgumentException(
            "TLS settings were given, but the URI does not start with amqps://");
      }
      return null;
    }
    try {
      return settings.tls() != null ? settings.tls() : SSLContext.getDefault();
    } catch (java.security.NoSuchAlgorithmException e) {
      throw new ConnectionException("The JVM's default TLS settings cannot be loaded", e);
    }
  }

  private static Address address(String text, int defaultPort) {
    Matcher address = ADDRESS.matcher(text);
    int port =
        !address.matches()
            ? 0
            : address.group(3) == null ? defaultPort : Integer.parseInt(address.group(3));
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException(
          "Each address in an AMQP URI is a host, or host:port with a port from 1 to 65535");
    }
    return new Address(address.group(1) != null ? address.group(1) : address.group(2), port);
  }

  @SuppressWarnings("UnusedException") // The cause would quote part of a password.
  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw new IllegalArgumentException(
          "A percent sign in a URI's login or virtual host must be written as %25");
    }
  }
}
