package io.warrenmq.client;

import java.util.Map;

/**
 * An exchange, durable unless made {@link #autoDeleted()}. Each method that changes a setting
 * returns a copy.
 *
 * @param type {@code direct}, {@code fanout}, {@code topic}, {@code headers} or a plugin's type
 */
public record Exchange(
    String name,
    String type,
    boolean durable,
    boolean autoDelete,
    boolean internal,
    Map<String, Object> arguments,
    Mode mode)
    implements Declarable {
  public Exchange {
    Limits.checkName("exchange name", name);
    arguments = Map.copyOf(arguments);
  }

  /** Routes to the bindings whose key equals the routing key. */
  public static Exchange direct(String name) {
    return of(name, "direct");
  }

  /** Routes to every binding. */
  public static Exchange fanout(String name) {
    return of(name, "fanout");
  }

  /** Routes by patterns of dotted words: {@code *} is one word, {@code #} any number of them. */
  public static Exchange topic(String name) {
    return of(name, "topic");
  }

  /** Routes by comparing a message's headers with each binding's arguments. */
  public static Exchange headers(String name) {
    return of(name, "headers");
  }

  /** An exchange of any type that the broker knows. */
  public static Exchange of(String name, String type) {
    return new Exchange(name, type, true, false, false, Map.of(), Mode.CREATE_OR_MATCH);
  }

  /** An exchange that someone else declares. It is never created, and its type is not looked at. */
  public static Exchange existing(String name) {
    return new Exchange(name, "direct", true, false, false, Map.of(), Mode.MUST_EXIST);
  }

  /** This exchange with a routing key, to send to. */
  public Destination key(String routingKey) {
    return new Destination(name, routingKey);
  }

  /** Not durable, and deleted when its last binding is. */
  public Exchange autoDeleted() {
    return new Exchange(name, type, false, true, internal, arguments, mode);
  }

  /** Passes what it cannot route on to another exchange. */
  public Exchange alternate(Exchange other) {
    return argument("alternate-exchange", other.name);
  }

  /** With any argument that the broker knows. */
  public Exchange argument(String key, Object value) {
    return new Exchange(
        name, type, durable, autoDelete, internal, Maps.with(arguments, key, value), mode);
  }

  /** Takes an existing exchange of this name as it is, whatever its settings. */
  public Exchange orExisting() {
    return new Exchange(name, type, durable, autoDelete, internal, arguments, Mode.CREATE_OR_USE);
  }
}
