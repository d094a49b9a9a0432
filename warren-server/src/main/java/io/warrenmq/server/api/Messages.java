package io.warrenmq.server.api;

import static io.warrenmq.server.http.Role.MANAGEMENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.broker.MessageManagement.Settlement;
import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.server.http.HttpLimits;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Publishing, taking and browsing. */
final class Messages {
  private static final Map<String, Settlement> ACK_MODES =
      Map.of(
          "ack_requeue_true", Settlement.REQUEUE,
          "reject_requeue_true", Settlement.REQUEUE,
          "ack_requeue_false", Settlement.ACKNOWLEDGE,
          "reject_requeue_false", Settlement.REJECT);

  private Messages() {}

  static void addTo(Routes routes) {
    routes.add("POST " + Exchanges.ONE + "/publish", MANAGEMENT, Messages::publish);
    routes.add("POST " + Queues.ONE + "/get", MANAGEMENT, Messages::take);
    routes.add("GET " + Queues.ONE + "/messages", MANAGEMENT, Messages::browse);
  }

  private static Object publish(Request request) {
    Fields body = Fields.of(Json.read(request.largeBody()));
    Map<String, @Nullable Object> properties = body.object("properties").values();
    properties.values().removeIf(Objects::isNull);
    boolean routed =
        request
            .acting()
            .messages()
            .publish(
                Exchanges.existingName(request),
                body.text("routing_key"),
                properties,
                payload(body));
    return Json.object("routed", routed);
  }

  private static byte[] payload(Fields body) {
    try {
      return switch (body.text("payload_encoding", "string")) {
        case "string" -> body.text("payload").getBytes(UTF_8);
        case "base64" -> Base64.getDecoder().decode(body.text("payload"));
        default -> throw body.refusal("payload_encoding", "must be string or base64");
      };
    } catch (IllegalArgumentException malformed) {
      throw body.refusal("payload", "is not Base64: " + malformed.getMessage());
    }
  }

  private static Object take(Request request) {
    Fields body = request.body();
    Settlement settlement = ACK_MODES.get(body.text("ackmode"));
    if (settlement == null) {
      throw body.refusal("ackmode", "must be one of " + new TreeSet<>(ACK_MODES.keySet()));
    }
    // Read first: a request that is refused must take nothing.
    Rendering rendering = Rendering.of(body);
    long ready = Queues.existing(request).ready();
    List<Map<String, @Nullable Object>> taken = new ArrayList<>();
    for (QueuedMessage message :
        request.acting().messages().take(request.part("queue"), count(body), settlement)) {
      Map<String, @Nullable Object> json = rendering.json(message);
      json.put("message_count", Math.max(0, --ready));
      taken.add(json);
    }
    return taken;
  }

  private static Object browse(Request request) {
    Fields query = request.query();
    return request.acting().messages().browse(request.part("queue"), count(query)).stream()
        .map(Rendering.of(query)::json)
        .toList();
  }

  private static int count(Fields fields) {
    return fields.number("count", 1, 1, HttpLimits.MESSAGES);
  }

  /** How a caller wants bodies. */
  private record Rendering(boolean alwaysBase64, int mostBytes) {
    static Rendering of(Fields fields) {
      return new Rendering(
          fields.text("encoding", "auto").equals("base64"),
          fields.number("truncate", Integer.MAX_VALUE, 0, Integer.MAX_VALUE));
    }

    Map<String, @Nullable Object> json(QueuedMessage message) {
      byte[] body = message.body();
      byte[] shown = Arrays.copyOf(body, Math.min(body.length, mostBytes));
      boolean text = !alwaysBase64 && Arrays.equals(message.text().getBytes(UTF_8), body);
      Map<String, @Nullable Object> json =
          Json.object(
              "exchange",
              message.exchange(),
              "routing_key",
              message.routingKey(),
              "redelivered",
              message.redelivered(),
              "properties",
              message.properties(),
              "payload",
              text ? new String(shown, UTF_8) : Base64.getEncoder().encodeToString(shown),
              "payload_encoding",
              text ? "string" : "base64",
              "payload_bytes",
              body.length,
              "truncated",
              shown.length < body.length);
      Failure.of(message)
          .ifPresent(failure ->
              json.putAll(Json.object("id", failure.idOf(message), "failure", failure.json())));
      return json;
    }
  }
}
