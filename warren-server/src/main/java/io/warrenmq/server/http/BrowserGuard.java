package io.warrenmq.server.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps other sites' pages away from the API.
 *
 * @param hostNames those, beside localhost, that a request over loopback may be addressed to
 */
record BrowserGuard(List<String> hostNames) {
  private static final Pattern PORT = Pattern.compile(":\\d*$");
  private static final Pattern LOCAL =
      Pattern.compile("(.*\\.)?localhost|[\\d.]*|\\[[\\p{XDigit}:.]+]");

  /** A page that points its own name at loopback would be of the same origin as the API. */
  void requireKnownHost(HttpExchange exchange) {
    String host = hostOf(exchange);
    if (exchange.getLocalAddress().getAddress().isLoopbackAddress()
        && !LOCAL.matcher(host).matches()
        && hostNames.stream().noneMatch(host::equalsIgnoreCase)) {
      throw HttpError.forbidden(
          "this broker does not go by the name '" + host + "'; see --http-host");
    }
  }

  /** A browser adds a Basic login that it remembers to any page's request. */
  void requireSameOrigin(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    String site = headers.getFirst("Sec-Fetch-Site");
    String origin = headers.getFirst("Origin");
    boolean own =
        site != null
            ? site.equals("same-origin") || site.equals("none")
            : origin == null || origin.endsWith("://" + headers.getFirst("Host"));
    if (!own) {
      throw HttpError.forbidden("another site's page cannot use this API");
    }
  }

  /** What a proxy on this machine passes on does not come from loopback, so guest is refused. */
  InetSocketAddress peerOf(HttpExchange exchange) {
    boolean proxied =
        !LOCAL.matcher(hostOf(exchange)).matches()
            || Stream.of("Forwarded", "X-Forwarded-For", "X-Real-IP")
                .anyMatch(exchange.getRequestHeaders()::containsKey);
    return proxied ? new InetSocketAddress(0) : exchange.getRemoteAddress();
  }

  private static String hostOf(HttpExchange exchange) {
    String header = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), "");
    return PORT.matcher(header).replaceFirst("").toLowerCase(Locale.ROOT);
  }
}
