package io.warrenmq.server.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.warrenmq.broker.BrokerException;
import io.warrenmq.broker.Management;
import io.warrenmq.server.json.JsonException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each request past the guards to its route, and sends the answer or the refusal. */
final class Front implements HttpHandler {
  private static final Logger log = LoggerFactory.getLogger(Front.class);
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final Routes routes;
  private final Logins logins;
  private final BrowserGuard guard;

  Front(Routes routes, Management management, List<String> hostNames) {
    this.routes = routes;
    this.logins = new Logins(management);
    this.guard = new BrowserGuard(hostNames);
    routes.add("POST api/login", Role.ANYONE, logins::logIn);
    routes.add("POST api/logout", Role.MANAGEMENT, logins::logOut);
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response;
      try {
        response = answer(exchange);
      } catch (UncheckedIOException lost) {
        throw lost.getCause();
      } catch (RuntimeException failure) {
        response = explain(failure).response();
      }
      send(exchange, response);
    }
  }

  private Response answer(HttpExchange exchange) throws IOException {
    guard.requireKnownHost(exchange);
    Request request = new Request(exchange, guard.peerOf(exchange));
    List<String> path = request.path();
    if (path.isEmpty() || !Set.of("api", "metrics").contains(path.getFirst())) {
      return ConsoleFiles.serve(path);
    }
    guard.requireSameOrigin(exchange);
    Routes.Route route = routes.find(request);
    if (route.role() != Role.ANYONE) {
      request.admit(logins.identify(request));
      request.caller().require(route.role());
    }
    Object answer = route.handler().answer(request);
    return answer instanceof Response response ? response : Response.json(200, answer);
  }

  private static HttpError explain(RuntimeException failure) {
    String reason = String.valueOf(failure.getMessage());
    if (failure instanceof HttpError error) {
      return error;
    } else if (failure instanceof JsonException) {
      return new HttpError(400, reason);
    } else if (failure instanceof BrokerException refusal) {
      int status =
          switch (refusal.reason()) {
            case INVALID -> 400;
            case ACCESS_REFUSED -> 403;
            case NOT_FOUND -> 404;
            case UNAVAILABLE -> 503;
          };
      return new HttpError(status, reason);
    }
    log.error("A request to the HTTP API failed", failure);
    return new HttpError(500, "the broker's log has the cause");
  }

  private static void send(HttpExchange exchange, Response response) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    response.headers().forEach(headers::set);
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    // The console asks for the login itself, and the challenge would bring up the browser's dialog.
    if (response.status() == 401 && !isFromConsole(exchange)) {
      headers.set("WWW-Authenticate", "Basic realm=\"Warren\"");
    }
    boolean empty = response.body().length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(response.status(), empty ? -1 : response.body().length);
    if (!empty) {
      exchange.getResponseBody().write(response.body());
    }
  }

  private static boolean isFromConsole(HttpExchange exchange) {
    return exchange.getRequestURI().getPath().equals("/api/login")
        || String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
            .startsWith("Bearer ");
  }
}
