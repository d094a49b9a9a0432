package io.warrenmq.server.api;

import static io.warrenmq.server.http.Role.MANAGEMENT;

import io.warrenmq.broker.QueueInfo;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.DefinitionsWriter;
import io.warrenmq.server.json.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record Queues(Traffic traffic) {
  static final String ONE = "api/queues/{vhost}/{queue}";

  void addTo(Routes routes) {
    routes.listByHost("api/queues", MANAGEMENT, host -> host.queues().stream().map(this::json));
    routes.add("GET " + ONE, MANAGEMENT, this::details);
    routes.add("PUT " + ONE, MANAGEMENT, Queues::put);
    routes.change("DELETE " + ONE, MANAGEMENT, Queues::delete);
    routes.change(
        "DELETE " + ONE + "/contents",
        MANAGEMENT,
        request -> request.acting().messages().purge(request.part("queue")));
  }

  static QueueInfo existing(Request request) {
    return request
        .host()
        .queue(request.part("queue"))
        .orElseThrow(() -> HttpError.notFound("queue", request.part("queue")));
  }

  private static Response put(Request request) {
    boolean existed = request.host().queue(request.part("queue")).isPresent();
    request
        .acting()
        .declare(
            DefinitionsReader.queue(request.part("vhost"), request.part("queue"), request.body()));
    return Response.stored(existed);
  }

  private static void delete(Request request) {
    Fields query = request.query();
    request
        .acting()
        .deleteQueue(
            existing(request).name(),
            query.flag("if-unused", false),
            query.flag("if-empty", false));
  }

  private Object details(Request request) {
    QueueInfo queue = existing(request);
    Map<String, @Nullable Object> json = json(queue);
    json.put(
        "consumer_details",
        Connections.consumers(request, consumer -> consumer.queue().equals(queue.name())).toList());
    return json;
  }

  private Map<String, @Nullable Object> json(QueueInfo queue) {
    Map<String, @Nullable Object> json = DefinitionsWriter.queue(queue.definition());
    json.put("exclusive", queue.exclusive());
    json.put("node", Api.NODE);
    json.put("state", "running");
    json.put("consumers", queue.consumers());
    json.put("message_bytes_ready", queue.counts().readyBytes());
    json.putAll(traffic.of(queue.counts(), "queue", queue.virtualHost(), queue.name()));
    Policies.describe(queue.policy(), json);
    return json;
  }
}
