package io.warrenmq.server.api;

import static io.warrenmq.server.http.Role.MANAGEMENT;
import static io.warrenmq.server.json.Json.object;

import io.warrenmq.broker.ExchangeInfo;
import io.warrenmq.broker.RouteInfo;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.DefinitionsWriter;
import io.warrenmq.server.json.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class Exchanges {
  static final String ONE = "api/exchanges/{vhost}/{exchange}";

  private Exchanges() {}

  static void addTo(Routes routes) {
    routes.listByHost(
        "api/exchanges", MANAGEMENT, host -> host.exchanges().stream().map(Exchanges::json));
    routes.add("GET " + ONE, MANAGEMENT, request -> json(existing(request)));
    routes.add("PUT " + ONE, MANAGEMENT, Exchanges::put);
    routes.change(
        "DELETE " + ONE,
        MANAGEMENT,
        request ->
            request
                .acting()
                .deleteExchange(existingName(request), request.query().flag("if-unused", false)));
    routes.add("POST " + ONE + "/route", MANAGEMENT, Exchanges::route);
  }

  static String existingName(Request request) {
    return existing(request).definition().name();
  }

  private static ExchangeInfo existing(Request request) {
    return request
        .host()
        .exchange(name(request))
        .orElseThrow(() -> HttpError.notFound("exchange", name(request)));
  }

  /** A path cannot hold the default exchange's empty name. */
  private static String name(Request request) {
    return request.part("exchange").equals("amq.default") ? "" : request.part("exchange");
  }

  private static Response put(Request request) {
    boolean existed = request.host().exchange(name(request)).isPresent();
    request
        .acting()
        .declare(DefinitionsReader.exchange(request.part("vhost"), name(request), request.body()));
    return Response.stored(existed);
  }

  private static Object route(Request request) {
    Fields body = request.body();
    RouteInfo route =
        request
            .host()
            .route(name(request), body.text("routing_key", ""), body.object("headers").values());
    return object(
        "queues", route.queues(),
        "bindings", route.bindings().stream().map(DefinitionsWriter::binding).toList(),
        "alternates",
            route.alternates().entrySet().stream()
                .map(step -> object("source", step.getKey(), "destination", step.getValue()))
                .toList());
  }

  private static Map<String, @Nullable Object> json(ExchangeInfo exchange) {
    Map<String, @Nullable Object> json = DefinitionsWriter.exchange(exchange.definition());
    Policies.describe(exchange.policy(), json);
    return json;
  }
}
