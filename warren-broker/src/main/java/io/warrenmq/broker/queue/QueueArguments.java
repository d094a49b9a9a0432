package io.warrenmq.broker.queue;

import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Resource;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** RabbitMQ's rules for the arguments of a queue and of a consumer. */
public final class QueueArguments {
  // In the order in which RabbitMQ compares them. Those that place or cache a queue change nothing
  // that a client of one node can see.
  private static final List<String> CLASSIC =
      List.of(
          "x-expires",
          "x-message-ttl",
          "x-dead-letter-exchange",
          "x-dead-letter-routing-key",
          "x-max-length",
          "x-max-length-bytes",
          "x-max-priority",
          "x-overflow",
          "x-queue-mode",
          "x-queue-version",
          "x-single-active-consumer",
          "x-queue-type",
          "x-queue-master-locator",
          "x-queue-leader-locator");
  private static final List<String> QUORUM =
      List.of(
          "x-dead-letter-exchange",
          "x-dead-letter-routing-key",
          "x-dead-letter-strategy",
          "x-expires",
          "x-max-length",
          "x-max-length-bytes",
          "x-max-in-memory-length",
          "x-max-in-memory-bytes",
          "x-overflow",
          "x-single-active-consumer",
          "x-queue-type",
          "x-quorum-initial-group-size",
          "x-delivery-limit",
          "x-message-ttl",
          "x-queue-leader-locator");
  private static final Set<String> STREAM =
      Set.of(
          "x-max-age",
          "x-stream-max-segment-size-bytes",
          "x-stream-filter-size-bytes",
          "x-initial-cluster-size");
  private static final Set<String> STREAM_CONSUMER =
      Set.of("x-stream-offset", "x-stream-filter", "x-stream-match-unfiltered");

  private QueueArguments() {}

  /** Refuses a new queue that RabbitMQ would refuse, or that asks for what Warren lacks. */
  public static void check(QueueDeclaration declared, Resource queue) {
    FieldTable arguments = declared.arguments();
    List<String> known = declared.isQuorum() ? QUORUM : CLASSIC;
    arguments
        .fields()
        .forEach((name, value) -> {
          if (!isForAnotherType(name, known)) {
            requireValid(name, problem(name, value, arguments), queue);
          }
        });
    Field deadLetterExchange = arguments.get("x-dead-letter-exchange");
    if (deadLetterExchange != null) {
      queue.requireName("x-dead-letter-exchange", deadLetterExchange);
    }
    for (String name : arguments.fields().keySet()) {
      if (isForAnotherType(name, known)) {
        throw notForType(name, declared, queue);
      }
    }
    if (declared.isQuorum()) {
      String property =
          declared.autoDelete()
              ? "auto-delete"
              : declared.exclusive()
                  ? "exclusive-owner"
                  : declared.durable() ? null : "non-durable";
      if (property != null) {
        throw PRECONDITION_FAILED.error("invalid property '%s' for %s", property, queue);
      }
    }
  }

  private static boolean isForAnotherType(String name, List<String> known) {
    return !known.contains(name)
        && (CLASSIC.contains(name) || QUORUM.contains(name) || STREAM.contains(name));
  }

  /** Refuses a redeclaration that differs. */
  public static void checkEquivalent(
      QueueDeclaration received, QueueDeclaration current, Resource queue) {
    queue.requireSame("durable", received.durable(), current.durable());
    queue.requireSame("auto_delete", received.autoDelete(), current.autoDelete());
    for (String name : current.isQuorum() ? QUORUM : CLASSIC) {
      if (name.equals("x-queue-type")) {
        queue.requireSame(name, received.type(), current.type());
      } else {
        queue.requireSameArgument(name, received.arguments(), current.arguments());
      }
    }
  }

  static void checkConsumer(FieldTable arguments, QueueDeclaration declared, Resource queue) {
    arguments
        .fields()
        .forEach((name, value) -> {
          if (name.equals("x-priority")) {
            requireValid(name, range(value, Long.MIN_VALUE, Long.MAX_VALUE), queue);
          } else if (STREAM_CONSUMER.contains(name)) {
            throw notForType(name, declared, queue);
          }
        });
  }

  private static AmqpException notForType(String name, QueueDeclaration declared, Resource queue) {
    return PRECONDITION_FAILED.error(
        "invalid arg '%s' for %s of queue type rabbit_%s_queue", name, queue, declared.type());
  }

  private static void requireValid(String name, @Nullable String problem, Resource queue) {
    if (problem != null) {
      throw PRECONDITION_FAILED.error("invalid arg '%s' for %s: %s", name, queue, problem);
    }
  }

  /** What is wrong with an argument's value, in RabbitMQ's words, or null. */
  public static @Nullable String problem(String name, Field value, FieldTable all) {
    return switch (name) {
      case "x-expires" -> range(value, 1, Limits.EXPIRY_MILLIS);
      case "x-message-ttl" -> range(value, 0, Limits.EXPIRY_MILLIS);
      case "x-max-length",
          "x-max-length-bytes",
          "x-max-in-memory-length",
          "x-max-in-memory-bytes",
          "x-consumer-timeout" ->
          range(value, 0, Long.MAX_VALUE);
      case "x-quorum-initial-group-size" -> range(value, 1, Long.MAX_VALUE);
      case "x-delivery-limit" -> range(value, Long.MIN_VALUE, Long.MAX_VALUE);
      case "x-queue-version" -> range(value, 1, 2);
      case "x-max-priority" ->
          value.isInteger() && value.number() > 255
              ? "{max_value_exceeded," + value + "}"
              : range(value, 0, 255);
      case "x-single-active-consumer" -> value.value() instanceof Boolean ? null : wrongType(value);
      case "x-dead-letter-routing-key" ->
          !value.isString()
              ? wrongType(value)
              : !all.has("x-dead-letter-exchange")
                  ? "routing_key_but_no_dlx_defined"
                  : value.bytes().length > 255 ? "longer than 255 bytes" : null;
      case "x-overflow" ->
          oneOf(value, "invalid_overflow", "drop-head", "reject-publish", "reject-publish-dlx");
      case "x-dead-letter-strategy" ->
          oneOf(value, "invalid_dlx_strategy", "at-most-once", "at-least-once");
      case "x-queue-mode" -> oneOf(value, "invalid_queue_mode", "default", "lazy");
      case "x-queue-leader-locator" ->
          oneOf(
              value,
              "invalid_queue_locator_arg",
              "client-local",
              "balanced",
              "random",
              "least-leaders");
      case "x-queue-type" ->
          oneOf(
              value,
              "\"unsupported queue type '" + value + "'\"",
              QueueDeclaration.CLASSIC,
              QueueDeclaration.QUORUM);
      default -> null;
    };
  }

  private static @Nullable String range(Field value, long least, long most) {
    if (!value.isInteger()) {
      return "\"expected integer, got " + value.type().label() + "\"";
    }
    long number = value.number();
    if (number < least) {
      return (number < 0 ? "{value_negative," : "{value_zero,") + number + "}";
    }
    return number > most ? "{value_too_large," + number + "}" : null;
  }

  private static @Nullable String oneOf(Field value, String problem, String... allowed) {
    return !value.isString()
        ? wrongType(value)
        : List.of(allowed).contains(value.text()) ? null : problem;
  }

  private static String wrongType(Field value) {
    return "{unacceptable_type," + value.type().label() + "}";
  }
}
