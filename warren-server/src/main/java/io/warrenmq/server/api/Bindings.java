package io.warrenmq.server.api;

import static io.warrenmq.server.http.Role.MANAGEMENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.broker.Definitions.Binding;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.DefinitionsWriter;
import io.warrenmq.server.json.Json;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class Bindings {
  private Bindings() {}

  static void addTo(Routes routes) {
    routes.listByHost("api/bindings", MANAGEMENT, host -> all(host).map(Bindings::json));
    routes.list(
        Queues.ONE + "/bindings",
        MANAGEMENT,
        request -> where(request, to(Queues.existing(request).name(), false)));
    routes.list(
        Exchanges.ONE + "/bindings/source",
        MANAGEMENT,
        request -> where(request, from(Exchanges.existingName(request))));
    routes.list(
        Exchanges.ONE + "/bindings/destination",
        MANAGEMENT,
        request -> where(request, to(Exchanges.existingName(request), true)));
    addPairs(routes, "api/bindings/{vhost}/e/{exchange}/q/{destination}", false);
    addPairs(routes, "api/bindings/{vhost}/e/{exchange}/e/{destination}", true);
  }

  private static void addPairs(Routes routes, String path, boolean toExchange) {
    routes.list(path, MANAGEMENT, request -> where(request, between(request, toExchange)));
    routes.add("POST " + path, MANAGEMENT, request -> bind(request, toExchange));
    routes.add(
        "GET " + path + "/{key}", MANAGEMENT, request -> json(existing(request, toExchange)));
    routes.change(
        "DELETE " + path + "/{key}",
        MANAGEMENT,
        request -> request.acting().unbind(existing(request, toExchange)));
  }

  private static Response bind(Request request, boolean toExchange) {
    Binding binding =
        DefinitionsReader.binding(
            request.part("vhost"),
            Exchanges.existingName(request),
            request.part("destination"),
            toExchange,
            request.body());
    request.acting().bind(binding);
    String location = encode(binding.destination()) + "/" + encode(propertiesKey(binding));
    return new Response(201, Map.of("Location", location), new byte[0]);
  }

  /** Some tools give the routing key as it is, in place of the {@code properties_key}. */
  private static Binding existing(Request request, boolean toExchange) {
    String key = request.part("key");
    List<Binding> pair = all(request.host()).filter(between(request, toExchange)).toList();
    return Stream.concat(
            pair.stream().filter(it -> propertiesKey(it).equals(key)),
            pair.stream().filter(it -> it.arguments().isEmpty() && it.routingKey().equals(key)))
        .findFirst()
        .orElseThrow(() -> HttpError.notFound("binding", key));
  }

  private static Predicate<Binding> between(Request request, boolean toExchange) {
    return from(Exchanges.existingName(request)).and(to(request.part("destination"), toExchange));
  }

  private static Predicate<Binding> from(String exchange) {
    return binding -> binding.source().equals(exchange);
  }

  private static Predicate<Binding> to(String name, boolean exchange) {
    return binding -> binding.toExchange() == exchange && binding.destination().equals(name);
  }

  private static Stream<Map<String, @Nullable Object>> where(
      Request request, Predicate<Binding> wanted) {
    return all(request.host()).filter(wanted).map(Bindings::json);
  }

  /** With those of the default exchange, which RabbitMQ lists too. */
  private static Stream<Binding> all(VirtualHostManagement host) {
    return Stream.concat(
        host.queues().stream()
            .map(queue ->
                new Binding(host.name(), "", queue.name(), false, queue.name(), Json.object())),
        host.bindings().stream());
  }

  private static Map<String, @Nullable Object> json(Binding binding) {
    Map<String, @Nullable Object> json = DefinitionsWriter.binding(binding);
    json.put("properties_key", propertiesKey(binding));
    return json;
  }

  /** Tells apart the bindings between one source and one destination. */
  private static String propertiesKey(Binding binding) {
    String key = encode(binding.routingKey());
    if (!binding.arguments().isEmpty()) {
      return key + "~" + UUID.nameUUIDFromBytes(Json.write(new TreeMap<>(binding.arguments())));
    }
    return key.isEmpty() ? "~" : key;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
