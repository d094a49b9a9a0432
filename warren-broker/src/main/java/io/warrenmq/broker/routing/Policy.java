package io.warrenmq.broker.routing;

import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.QueueArguments;
import io.warrenmq.broker.queue.QueueDeclaration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Settings for the queues or exchanges whose names match, by RabbitMQ's rules. */
public record Policy(
    String name, Pattern pattern, String applyTo, int priority, FieldTable definition) {
  private static final List<String> TARGETS =
      List.of("all", "exchanges", "queues", "classic_queues", "quorum_queues");
  private static final String DELIVERY_LIMIT = "delivery-limit";

  /** Where a queue has its own argument too, the lower of the two holds. */
  private static final Set<String> LIMITS =
      Set.of("message-ttl", "expires", "max-length", "max-length-bytes", "consumer-timeout");

  private static final Set<String> NAMES =
      Set.of("dead-letter-exchange", "dead-letter-routing-key", ExchangeDeclaration.ALTERNATE);
  private static final Set<String> OTHERS =
      Set.of("overflow", "queue-leader-locator", "queue-version");

  // A policy with a key that a queue's type lacks does not match that queue at all.
  private static final Set<String> CLASSIC_ONLY = Set.of("queue-mode", "queue-master-locator");
  private static final Set<String> QUORUM_ONLY =
      Set.of(
          DELIVERY_LIMIT,
          "dead-letter-strategy",
          "max-in-memory-length",
          "max-in-memory-bytes",
          "target-group-size");

  /** Refuses what RabbitMQ would, and what Warren lacks. */
  public void check() {
    Wire.requireShortString(name);
    if (!TARGETS.contains(applyTo)) {
      throw PRECONDITION_FAILED.error("apply-to is '%s', not one of %s", applyTo, TARGETS);
    }
    if (definition.fields().isEmpty()) {
      throw PRECONDITION_FAILED.error("the definition is empty");
    }
    definition
        .fields()
        .forEach((key, value) -> {
          String problem = problem(key, value);
          if (problem != null) {
            throw PRECONDITION_FAILED.error("cannot set '%s': %s", key, problem);
          }
        });
  }

  private static @Nullable String problem(String key, Field value) {
    if (NAMES.contains(key)) {
      return value.isString() && value.bytes().length <= Wire.SHORT_STRING_BYTES
          ? null
          : "expected a text of at most 255 bytes";
    }
    boolean known =
        LIMITS.contains(key)
            || OTHERS.contains(key)
            || CLASSIC_ONLY.contains(key)
            || QUORUM_ONLY.contains(key);
    return known
        ? QueueArguments.problem("x-" + key, value, FieldTable.EMPTY)
        : "Warren has no such policy setting";
  }

  boolean matches(QueueDeclaration queue) {
    return (applyTo.equals("all")
            || applyTo.equals("queues")
            || applyTo.equals(queue.type() + "_queues"))
        && Collections.disjoint(
            definition.fields().keySet(), queue.isQuorum() ? CLASSIC_ONLY : QUORUM_ONLY)
        && pattern.matcher(queue.name()).find();
  }

  boolean matches(ExchangeDeclaration exchange) {
    return (applyTo.equals("all") || applyTo.equals("exchanges"))
        && !exchange.name().isEmpty()
        && pattern.matcher(exchange.name()).find();
  }

  /** The arguments by which the queue behaves. */
  FieldTable mergeInto(QueueDeclaration queue) {
    FieldTable merged = queue.arguments();
    for (Map.Entry<String, Field> setting : definition.fields().entrySet()) {
      String argument = "x-" + setting.getKey();
      Field own = merged.get(argument);
      if (own == null || overrides(setting.getKey(), setting.getValue(), own, queue)) {
        merged = merged.with(argument, setting.getValue());
      }
    }
    return merged;
  }

  private static boolean overrides(String key, Field ours, Field own, QueueDeclaration queue) {
    if (key.equals(DELIVERY_LIMIT)) {
      // A negative one is no limit.
      return ours.number() >= 0 && (own.number() < 0 || ours.number() < own.number());
    }
    return LIMITS.contains(key)
        ? ours.number() < own.number()
        : key.equals("overflow") && queue.isQuorum();
  }
}
