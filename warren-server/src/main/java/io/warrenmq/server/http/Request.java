package io.warrenmq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request, for the thread that answers it. */
public final class Request {
  private final HttpExchange exchange;
  private final InetSocketAddress peer;
  private final Map<String, String> variables = new HashMap<>();
  private @Nullable Caller caller;

  Request(HttpExchange exchange, InetSocketAddress peer) {
    this.exchange = exchange;
    this.peer = peer;
  }

  String method() {
    return exchange.getRequestMethod();
  }

  /** The path's segments, decoded one by one, since a name may hold a slash. */
  List<String> path() {
    String path = exchange.getRequestURI().getRawPath();
    return Stream.of(path.substring(1).split("/"))
        .map(segment -> decode(segment.replace("+", "%2B")))
        .toList();
  }

  InetSocketAddress peer() {
    return peer;
  }

  /** Empty if there is none. */
  public String header(String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  void admit(Caller user) {
    caller = user;
  }

  Map<String, String> variables() {
    return variables;
  }

  public Caller caller() {
    return Objects.requireNonNull(caller, "this route has no login");
  }

  /** What stands in the path where the route has this name in braces. */
  public String part(String name) {
    return Objects.requireNonNull(variables.get(name), name);
  }

  /** The virtual host in the path, to look at. */
  public VirtualHostManagement host() {
    return caller().host(part("vhost"));
  }

  /** The virtual host in the path, to act in with the caller's permissions. */
  public VirtualHostManagement acting() {
    return host().as(caller().user().name());
  }

  /** The virtual host in the path or, if it names none, all that the caller may see. */
  public List<VirtualHostManagement> hosts() {
    return variables.containsKey("vhost") ? List.of(host()) : caller().visibleHosts();
  }

  public Fields query() {
    Map<String, @Nullable Object> parameters = new HashMap<>();
    String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    for (String parameter : query.split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      if (pair.length == 2 && !pair[1].isEmpty()) {
        parameters.put(decode(pair[0]), decode(pair[1]));
      }
    }
    return Fields.of(parameters);
  }

  /** No body counts as an empty object. */
  public Fields body() {
    byte[] json = bytes(HttpLimits.BODY_BYTES);
    return Fields.of(json.length == 0 ? Json.object() : Json.read(json));
  }

  public byte[] largeBody() {
    return bytes(HttpLimits.LARGE_BODY_BYTES);
  }

  byte[] bytes(int limit) {
    try {
      byte[] body = exchange.getRequestBody().readNBytes(limit + 1);
      if (body.length > limit) {
        throw new HttpError(413, "the request's body is larger than " + limit + " bytes");
      }
      return body;
    } catch (IOException lost) {
      throw new UncheckedIOException(lost);
    }
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, UTF_8);
  }
}
