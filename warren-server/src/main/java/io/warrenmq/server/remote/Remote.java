package io.warrenmq.server.remote;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A broker by its AMQP URI and the address of its HTTP API.
 *
 * @param url null for the usual place: the same host, at the AMQP port plus 10,000
 */
public record Remote(String uri, @Nullable String url) {
  private static final int HTTP_PORT_OFFSET = 10_000;

  public Remote {
    if (uri.strip().startsWith("embedded:")) {
      throw new IllegalArgumentException(
          "an embedded broker has no address; stop its program, run 'warren serve --data' on its directory, and use amqp://localhost");
    }
  }

  public RemoteApi api() {
    URI amqp = parse(uri, "amqp");
    URI http = url != null ? parse(url, "http") : usualUrl(amqp);
    String login =
        Stream.of(http.getUserInfo(), amqp.getUserInfo())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("guest:guest");
    String authority = http.getHost() + (http.getPort() < 0 ? "" : ":" + http.getPort());
    return new RemoteApi(
        http.getScheme() + "://" + authority + http.getRawPath().replaceAll("/(api/?)?$", ""),
        login);
  }

  /** The one that the URI names, if any. */
  public Optional<String> virtualHost() {
    String path = parse(uri, "amqp").getPath();
    return path.length() > 1 ? Optional.of(path.substring(1)) : Optional.empty();
  }

  /** The URI, with this virtual host in place of its own. */
  public String uriOf(String virtualHost) {
    URI amqp = parse(uri, "amqp");
    String query = amqp.getRawQuery() == null ? "" : "?" + amqp.getRawQuery();
    return amqp.getScheme()
        + "://"
        + amqp.getRawAuthority()
        + "/"
        + RemoteApi.segment(virtualHost)
        + query;
  }

  private static URI usualUrl(URI amqp) {
    boolean tls = amqp.getScheme().equalsIgnoreCase("amqps");
    int port = amqp.getPort() >= 0 ? amqp.getPort() : tls ? 5671 : 5672;
    return URI.create(
        (tls ? "https://" : "http://") + amqp.getHost() + ":" + (port + HTTP_PORT_OFFSET));
  }

  private static URI parse(String text, String scheme) {
    try {
      URI parsed = new URI(text.strip());
      if (parsed.getHost() != null
          && String.valueOf(parsed.getScheme()).matches("(?i)" + scheme + "s?")) {
        return parsed;
      }
    } catch (URISyntaxException malformed) {
      // Its message quotes the password.
    }
    throw new IllegalArgumentException(
        "this needs an address of the form "
            + scheme
            + "://user:password@host:port, with special characters percent-encoded");
  }

  /** Without the password. */
  @Override
  public String toString() {
    return uri.replaceAll("://.*@", "://");
  }
}
