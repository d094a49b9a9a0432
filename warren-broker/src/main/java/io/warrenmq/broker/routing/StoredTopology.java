package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.store.Definitions;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Exchanges, queues and bindings as the store's definitions. The names here are the format. */
final class StoredTopology {
  static final String EXCHANGE = "exchange";
  static final String QUEUE = "queue";
  static final String BINDING = "binding";
  private static final String POLICY = "policy";

  private final Definitions definitions;
  private final String host;

  StoredTopology(Definitions definitions, String host) {
    this.definitions = definitions;
    this.host = host;
  }

  long newId() {
    return definitions.newId();
  }

  long save(ExchangeDeclaration exchange) {
    return save(
        EXCHANGE,
        Map.of(
            "vhost", host,
            "name", exchange.name(),
            "type", exchange.type().toString(),
            "durable", exchange.durable(),
            "auto_delete", exchange.autoDelete(),
            "internal", exchange.internal(),
            "arguments", exchange.arguments()));
  }

  long save(QueueDeclaration queue) {
    return save(
        QUEUE,
        Map.of(
            "vhost", host,
            "name", queue.name(),
            "auto_delete", queue.autoDelete(),
            "arguments", queue.arguments()));
  }

  long save(Binding binding) {
    return save(
        BINDING,
        Map.of(
            "vhost", host,
            "source", binding.source(),
            "destination", binding.destination().name(),
            "to_exchange", binding.destination().isExchange(),
            "key", binding.key(),
            "arguments", binding.arguments()));
  }

  long save(Policy policy) {
    return save(
        POLICY,
        Map.of(
            "vhost", host,
            "name", policy.name(),
            "pattern", policy.pattern().pattern(),
            "apply_to", policy.applyTo(),
            "priority", policy.priority(),
            "definition", policy.definition()));
  }

  private long save(String kind, Map<String, Object> fields) {
    long id = definitions.newId();
    definitions.save(id, kind, FieldTable.from(fields));
    return id;
  }

  void delete(long id) {
    definitions.delete(id);
  }

  /** Puts all that was stored back into the topologies, which are found by virtual host. */
  static void recover(Definitions definitions, Function<String, Topology> topologies) {
    Function<FieldTable, Topology> owner = fields -> topologies.apply(text(fields, "vhost"));
    definitions.forEachRecovered(
        POLICY, (fields, id) -> owner.apply(fields).policies.put(policy(fields), id));
    definitions.forEachRecovered(
        EXCHANGE, (fields, id) -> owner.apply(fields).put(exchange(fields), id));
    definitions.forEachRecovered(
        QUEUE, (fields, id) -> owner.apply(fields).put(queue(fields), id).recover());
    definitions.forEachRecovered(
        BINDING, (fields, id) -> owner.apply(fields).put(binding(fields), id));
  }

  private static ExchangeDeclaration exchange(FieldTable fields) {
    return new ExchangeDeclaration(
        text(fields, "name"),
        ExchangeType.named(text(fields, "type")),
        fields.flag("durable"),
        fields.flag("auto_delete"),
        fields.flag("internal"),
        fields.table("arguments"));
  }

  private static QueueDeclaration queue(FieldTable fields) {
    return new QueueDeclaration(
        text(fields, "name"), true, false, fields.flag("auto_delete"), fields.table("arguments"));
  }

  static Binding binding(FieldTable fields) {
    return new Binding(
        text(fields, "source"),
        new Binding.Destination(text(fields, "destination"), fields.flag("to_exchange")),
        text(fields, "key"),
        fields.table("arguments"));
  }

  private static Policy policy(FieldTable fields) {
    return new Policy(
        text(fields, "name"),
        Pattern.compile(text(fields, "pattern")),
        text(fields, "apply_to"),
        (int) fields.number("priority", 0),
        fields.table("definition"));
  }

  private static String text(FieldTable fields, String name) {
    return Objects.requireNonNull(fields.text(name), name);
  }
}
