package io.warrenmq.broker;

import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.netty.buffer.Unpooled;
import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.auth.User;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.routing.Binding;
import io.warrenmq.broker.routing.ExchangeDeclaration;
import io.warrenmq.broker.routing.ExchangeType;
import io.warrenmq.broker.routing.Names;
import io.warrenmq.broker.routing.Policy;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Between the API's values and the broker's own. On the way in, it refuses what is malformed. */
final class Translation {
  private Translation() {}

  /** Runs work whose refusals callers get as a {@link BrokerException}. */
  static <T> T refusing(Supplier<T> work) {
    try {
      return work.get();
    } catch (AmqpException refusal) {
      throw new BrokerException(refusal);
    }
  }

  /** Through the codec, so that a table has the same limits as one that a client sends. */
  static FieldTable table(Map<?, ?> plain) {
    try {
      FieldTable table = FieldTable.from(plain);
      byte[] encoded = Wire.encode(out -> Wire.writeTable(out, table));
      if (encoded.length > Limits.FRAME_BYTES / 2) {
        throw PRECONDITION_FAILED.error(
            "a table of %d bytes is larger than 64 KiB", encoded.length);
      }
      return Wire.readTable(Unpooled.wrappedBuffer(encoded));
    } catch (IllegalArgumentException | ArithmeticException unfit) {
      throw PRECONDITION_FAILED.error(
          "a value does not fit a table: %s", String.valueOf(unfit.getMessage()));
    }
  }

  static String name(String kind, String name) {
    if (name.isEmpty()) {
      throw PRECONDITION_FAILED.error("the name of a %s cannot be empty", kind);
    }
    return Wire.requireShortString(name);
  }

  private static Pattern pattern(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException malformed) {
      throw PRECONDITION_FAILED.error(
          "'%s' is no regular expression: %s", text, malformed.getDescription());
    }
  }

  static PasswordHash password(Definitions.User user) {
    name("user", user.name());
    try {
      return new PasswordHash(user.hashingAlgorithm(), user.passwordHash());
    } catch (IllegalArgumentException malformed) {
      throw PRECONDITION_FAILED.error("%s", String.valueOf(malformed.getMessage()));
    }
  }

  static Permission inward(Definitions.Permission may) {
    return new Permission(pattern(may.configure()), pattern(may.write()), pattern(may.read()));
  }

  static Policy inward(Definitions.Policy given) {
    Policy policy =
        new Policy(
            name("policy", given.name()),
            pattern(given.pattern()),
            given.applyTo(),
            given.priority(),
            table(given.definition()));
    policy.check();
    return policy;
  }

  static ExchangeDeclaration inward(Definitions.Exchange exchange) {
    return new ExchangeDeclaration(
        Names.clean(exchange.name()),
        ExchangeType.named(exchange.type()),
        exchange.durable(),
        exchange.autoDelete(),
        exchange.internal(),
        table(exchange.arguments()));
  }

  static QueueDeclaration inward(Definitions.Queue queue) {
    return new QueueDeclaration(
        name("queue", Names.clean(queue.name())),
        queue.durable(),
        false,
        queue.autoDelete(),
        table(queue.arguments()));
  }

  static Binding inward(Definitions.Binding binding) {
    return new Binding(
        binding.source(),
        new Binding.Destination(binding.destination(), binding.toExchange()),
        Wire.requireShortString(binding.routingKey()),
        table(binding.arguments()));
  }

  /** With all its integers of one width, so that it equals the same binding made through JSON. */
  static Binding widened(Binding binding) {
    return new Binding(
        binding.source(),
        binding.destination(),
        binding.key(),
        FieldTable.from(binding.arguments().plain()));
  }

  static Definitions.User outward(User user) {
    PasswordHash hash = user.password();
    return new Definitions.User(user.name(), hash.base64(), hash.algorithm(), user.tags());
  }

  static Definitions.Permission outward(String host, User user, Permission may) {
    return new Definitions.Permission(
        user.name(), host, may.configure().pattern(), may.write().pattern(), may.read().pattern());
  }

  static Definitions.Policy outward(String host, Policy policy) {
    return new Definitions.Policy(
        host,
        policy.name(),
        policy.pattern().pattern(),
        policy.applyTo(),
        policy.priority(),
        policy.definition().plain());
  }

  static Definitions.@Nullable Policy outwardIfAny(String host, @Nullable Policy policy) {
    return policy == null ? null : outward(host, policy);
  }

  static Definitions.Exchange outward(String host, ExchangeDeclaration exchange) {
    return new Definitions.Exchange(
        host,
        exchange.name(),
        exchange.type().toString(),
        exchange.durable(),
        exchange.autoDelete(),
        exchange.internal(),
        exchange.arguments().plain());
  }

  static Definitions.Queue outward(String host, QueueDeclaration queue) {
    return new Definitions.Queue(
        host, queue.name(), queue.durable(), queue.autoDelete(), queue.arguments().plain());
  }

  static Definitions.Binding outward(String host, Binding binding) {
    return new Definitions.Binding(
        host,
        binding.source(),
        binding.destination().name(),
        binding.destination().isExchange(),
        binding.key(),
        binding.arguments().plain());
  }
}
