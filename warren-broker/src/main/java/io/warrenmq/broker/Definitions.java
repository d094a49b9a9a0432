package io.warrenmq.broker;

import io.warrenmq.broker.auth.PasswordHash;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a broker holds beside messages. Arguments are plain Java values, as JSON gives them:
 * text, numbers, booleans, lists and maps.
 */
public record Definitions(
    List<String> virtualHosts,
    List<User> users,
    List<Permission> permissions,
    List<Policy> policies,
    List<Exchange> exchanges,
    List<Queue> queues,
    List<Binding> bindings) {

  /**
   * Someone who may log in.
   *
   * @param passwordHash in RabbitMQ's form; an empty one matches no password
   * @param hashingAlgorithm RabbitMQ's name, such as {@code rabbit_password_hashing_sha256}
   */
  public record User(String name, String passwordHash, String hashingAlgorithm, List<String> tags) {
    /** Hashes the password with a new salt. */
    public static User withPassword(String name, String password, List<String> tags) {
      PasswordHash hash = PasswordHash.of(password);
      return new User(name, hash.base64(), hash.algorithm(), tags);
    }

    /** Without the hash. */
    @Override
    public String toString() {
      return "user '" + name + "' with the tags " + tags;
    }
  }

  /** Lets a user into a virtual host. Each pattern is a regular expression for names. */
  public record Permission(
      String user, String virtualHost, String configure, String write, String read) {}

  /**
   * Settings for all whose names match the pattern. Only the match of the highest priority applies.
   * Against a queue's own argument, the lower limit holds, and otherwise the argument.
   *
   * @param applyTo all, exchanges, queues, classic_queues or quorum_queues
   * @param definition such as {@code max-length}: the names of arguments, without {@code x-}
   */
  public record Policy(
      String virtualHost,
      String name,
      String pattern,
      String applyTo,
      int priority,
      Map<String, @Nullable Object> definition) {}

  /** An exchange of the type direct, fanout, topic or headers. */
  public record Exchange(
      String virtualHost,
      String name,
      String type,
      boolean durable,
      boolean autoDelete,
      boolean internal,
      Map<String, @Nullable Object> arguments) {}

  /** A queue as it was declared. */
  public record Queue(
      String virtualHost,
      String name,
      boolean durable,
      boolean autoDelete,
      Map<String, @Nullable Object> arguments) {
    /** Classic or quorum. */
    public String type() {
      return arguments.get("x-queue-type") instanceof String type ? type : "classic";
    }
  }

  /** Leads messages from an exchange to a queue, or to another exchange. */
  public record Binding(
      String virtualHost,
      String source,
      String destination,
      boolean toExchange,
      String routingKey,
      Map<String, @Nullable Object> arguments) {}
}
