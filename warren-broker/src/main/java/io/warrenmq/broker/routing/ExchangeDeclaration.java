package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Resource;
import java.util.List;

/** What a client asked an exchange to be. */
public record ExchangeDeclaration(
    String name,
    ExchangeType type,
    boolean durable,
    boolean autoDelete,
    boolean internal,
    FieldTable arguments) {

  public static final String ALTERNATE = "alternate-exchange";

  /** Those that every virtual host has. */
  public static final List<ExchangeDeclaration> BUILT_IN =
      List.of(
          builtIn("", ExchangeType.DIRECT, false),
          builtIn("amq.direct", ExchangeType.DIRECT, false),
          builtIn("amq.fanout", ExchangeType.FANOUT, false),
          builtIn("amq.topic", ExchangeType.TOPIC, false),
          builtIn("amq.headers", ExchangeType.HEADERS, false),
          builtIn("amq.match", ExchangeType.HEADERS, false),
          builtIn("amq.rabbitmq.trace", ExchangeType.TOPIC, true));

  private static ExchangeDeclaration builtIn(String name, ExchangeType type, boolean internal) {
    return new ExchangeDeclaration(name, type, true, false, internal, FieldTable.EMPTY);
  }

  /** Refuses a redeclaration that differs. */
  public void checkEquivalent(ExchangeDeclaration current, Resource exchange) {
    exchange.requireSame("type", type, current.type);
    exchange.requireSame("durable", durable, current.durable);
    exchange.requireSame("auto_delete", autoDelete, current.autoDelete);
    exchange.requireSame("internal", internal, current.internal);
    exchange.requireSameArgument(ALTERNATE, arguments, current.arguments);
  }
}
