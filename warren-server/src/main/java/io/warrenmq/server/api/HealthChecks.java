package io.warrenmq.server.api;

import io.warrenmq.broker.Broker;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.Json;
import java.util.List;

/** Each answers 200, or 503 with the reason. */
record HealthChecks(Broker broker) {
  private static final String CHECKS = "GET api/health/checks/";

  void addTo(Routes routes) {
    routes.add("GET api/health/live", Role.ANYONE, _ -> passed());
    // On one node these hold whenever it answers.
    for (String check :
        List.of(
            "virtual-hosts",
            "is-in-service",
            "ready-to-serve-clients",
            "node-is-quorum-critical")) {
      routes.add(CHECKS + check, Role.MANAGEMENT, _ -> passed());
    }
    for (String check : List.of("alarms", "local-alarms")) {
      routes.add(CHECKS + check, Role.MANAGEMENT, _ -> noAlarm());
    }
    routes.add(
        "GET api/aliveness-test/{vhost}",
        Role.MANAGEMENT,
        request -> {
          request.host();
          return noAlarm();
        });
    routes.add(
        CHECKS + "port-listener/{it}",
        Role.MANAGEMENT,
        request -> listens(request, "" + broker.port()));
    routes.add(
        CHECKS + "protocol-listener/{it}",
        Role.MANAGEMENT,
        request -> listens(request, protocolOf(broker), broker.uri().getScheme()));
  }

  static String protocolOf(Broker broker) {
    return broker.uri().getScheme().equals("amqps") ? "amqp/ssl" : "amqp";
  }

  private Response noAlarm() {
    return broker.management().alarm().map(HealthChecks::failed).orElse(passed());
  }

  private static Response listens(Request request, String... names) {
    return List.of(names).contains(request.part("it")) ? passed() : failed("No active listener");
  }

  private static Response passed() {
    return Response.json(200, Json.object("status", "ok"));
  }

  private static Response failed(String reason) {
    return Response.json(503, Json.object("status", "failed", "reason", reason));
  }
}
