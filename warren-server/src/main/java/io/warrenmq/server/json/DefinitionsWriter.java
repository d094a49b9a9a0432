package io.warrenmq.server.json;

import static io.warrenmq.server.json.Json.object;

import io.warrenmq.broker.Definitions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes RabbitMQ's JSON for definitions. The caller may add to each object. */
public final class DefinitionsWriter {
  private DefinitionsWriter() {}

  public static Map<String, @Nullable Object> all(Definitions all) {
    return object(
        "product_name", "Warren",
        "vhosts", all.virtualHosts().stream().map(name -> object("name", name)).toList(),
        "users", all.users().stream().map(DefinitionsWriter::user).toList(),
        "permissions", all.permissions().stream().map(DefinitionsWriter::permission).toList(),
        "parameters", List.of(),
        "policies", all.policies().stream().map(DefinitionsWriter::policy).toList(),
        "exchanges", all.exchanges().stream().map(DefinitionsWriter::exchange).toList(),
        "queues", all.queues().stream().map(DefinitionsWriter::queue).toList(),
        "bindings", all.bindings().stream().map(DefinitionsWriter::binding).toList());
  }

  /** What one virtual host holds, without its name, so that it can go into another. */
  public static Map<String, @Nullable Object> ofHost(Definitions all, String host) {
    Fields whole = Fields.of(all(all));
    Map<String, @Nullable Object> part = object("product_name", "Warren", "parameters", List.of());
    for (String kind : List.of("policies", "exchanges", "queues", "bindings")) {
      part.put(
          kind,
          whole.objects(kind).stream()
              .map(Fields::values)
              .filter(it -> it.remove("vhost", host))
              .toList());
    }
    return part;
  }

  public static Map<String, @Nullable Object> user(Definitions.User user) {
    return object(
        "name", user.name(),
        "password_hash", user.passwordHash(),
        "hashing_algorithm", user.hashingAlgorithm(),
        "tags", user.tags(),
        "limits", Map.of());
  }

  public static Map<String, @Nullable Object> permission(Definitions.Permission may) {
    return object(
        "user", may.user(),
        "vhost", may.virtualHost(),
        "configure", may.configure(),
        "write", may.write(),
        "read", may.read());
  }

  public static Map<String, @Nullable Object> policy(Definitions.Policy policy) {
    return object(
        "vhost", policy.virtualHost(),
        "name", policy.name(),
        "pattern", policy.pattern(),
        "apply-to", policy.applyTo(),
        "definition", policy.definition(),
        "priority", policy.priority());
  }

  public static Map<String, @Nullable Object> exchange(Definitions.Exchange exchange) {
    return object(
        "name", exchange.name(),
        "vhost", exchange.virtualHost(),
        "type", exchange.type(),
        "durable", exchange.durable(),
        "auto_delete", exchange.autoDelete(),
        "internal", exchange.internal(),
        "arguments", exchange.arguments());
  }

  public static Map<String, @Nullable Object> queue(Definitions.Queue queue) {
    return object(
        "name", queue.name(),
        "vhost", queue.virtualHost(),
        "type", queue.type(),
        "durable", queue.durable(),
        "auto_delete", queue.autoDelete(),
        "arguments", queue.arguments());
  }

  public static Map<String, @Nullable Object> binding(Definitions.Binding binding) {
    return object(
        "source", binding.source(),
        "vhost", binding.virtualHost(),
        "destination", binding.destination(),
        "destination_type", binding.toExchange() ? "exchange" : "queue",
        "routing_key", binding.routingKey(),
        "arguments", binding.arguments());
  }
}
