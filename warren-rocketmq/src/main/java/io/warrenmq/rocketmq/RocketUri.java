package io.warrenmq.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.client.spi.TransportSettings;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.rocketmq.acl.common.SessionCredentials;

/** {@code rocketmq://accessKey:secretKey@host:port,host:port/cluster}. */
record RocketUri(
    boolean tls,
    List<String> nameServers,
    Optional<SessionCredentials> keys,
    Optional<String> cluster) {
  private static final int DEFAULT_PORT = 9876;
  private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?";
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)rocketmq(s?)://(?:([^:@/]+):([^@/]+)@)?("
              + HOST
              + "(?:[,;]"
              + HOST
              + ")*)(?:/([\\w.-]+)?)?");

  static RocketUri of(TransportSettings settings) {
    Matcher uri = FORM.matcher(settings.uri());
    if (!uri.matches()) {
      throw new IllegalArgumentException(
          "A RocketMQ URI has the form rocketmq://accessKey:secretKey@host:port,host:port/cluster, with at least one name server, no parameters, and special characters percent-encoded");
    }
    boolean tls = !uri.group(1).isEmpty();
    if (settings.tls() != null && !tls) {
      throw new IllegalArgumentException("A TLS context needs the scheme rocketmqs:");
    }
    SessionCredentials keys =
        settings.username() != null
            ? new SessionCredentials(settings.username(), settings.password())
            : uri.group(2) == null
                ? null
                : new SessionCredentials(decode(uri.group(2)), decode(uri.group(3)));
    return new RocketUri(
        tls,
        Stream.of(uri.group(4).split("[,;]"))
            .map(host -> host.matches(".*:\\d+") ? host : host + ":" + DEFAULT_PORT)
            .toList(),
        Optional.ofNullable(keys),
        Optional.ofNullable(uri.group(5)));
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException quotesTheKey) {
      throw new IllegalArgumentException("A % in the URI's access keys must be written as %25");
    }
  }

  /** Without the keys. */
  @Override
  public String toString() {
    return String.join(",", nameServers);
  }
}
