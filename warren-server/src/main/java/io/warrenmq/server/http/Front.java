package io.warrenmq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.warrenmq.broker.Broker;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** Answers the liveness check. */
record Front(Broker broker, URI url, List<String> hostNames) implements HttpHandler {
  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (exchange.getRequestURI().getPath().equals("/api/health/live")) {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write("{\"status\":\"ok\"}".getBytes(UTF_8));
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }
}
