package io.warrenmq.client;

import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/**
 * A queue. Each method that changes a setting returns a copy. The broker gets exactly these
 * arguments: Warren adds none.
 *
 * @param brokerNamed whether the broker picks the real name, for which {@code name} then stands
 *     throughout this client
 */
public record Queue(
    String name,
    boolean durable,
    boolean exclusive,
    boolean autoDelete,
    boolean brokerNamed,
    Map<String, Object> arguments,
    Mode mode)
    implements Declarable {
  static final String DEAD_LETTER_EXCHANGE = "x-dead-letter-exchange";
  static final String DEAD_LETTER_KEY = "x-dead-letter-routing-key";
  static final String TYPE = "x-queue-type";

  public Queue {
    Limits.checkName("queue name", name);
    if (!durable && !exclusive) {
      throw new IllegalArgumentException(
          "Queue '" + name + "' must be durable or exclusive: RabbitMQ 4.3 allows no other kind");
    }
    arguments = Map.copyOf(arguments);
  }

  /** A queue that outlives the broker's restarts. */
  public static Queue durable(String name) {
    return new Queue(name, true, false, false, false, Map.of(), Mode.CREATE_OR_MATCH);
  }

  /** A durable queue that a RabbitMQ cluster replicates. */
  public static Queue quorum(String name) {
    return durable(name).argument(TYPE, "quorum");
  }

  /**
   * A queue that someone else declares. It is never created, and its settings are not looked at.
   */
  public static Queue existing(String name) {
    return new Queue(name, true, false, false, false, Map.of(), Mode.MUST_EXIST);
  }

  /**
   * A queue for this client alone. It ends with the connection and comes back, empty, with the
   * next.
   */
  public static Queue exclusive(String name) {
    return new Queue(name, false, true, false, false, Map.of(), Mode.CREATE_OR_MATCH);
  }

  /**
   * An exclusive queue that the broker names, anew for each connection. This value stays good
   * throughout; {@link Admin#info} tells the name of the moment.
   */
  public static Queue temporary() {
    return new Queue(
        "warren-temporary-" + UUID.randomUUID(),
        false,
        true,
        false,
        true,
        Map.of(),
        Mode.CREATE_OR_MATCH);
  }

  /** This queue, to send to. */
  public Destination destination() {
    return Destination.queue(name);
  }

  /** Sends rejected, expired and parked messages to an exchange, under their own routing keys. */
  public Queue deadLetterTo(Exchange exchange) {
    return argument(DEAD_LETTER_EXCHANGE, exchange.name());
  }

  /** Sends rejected, expired and parked messages to a destination. */
  public Queue deadLetterTo(Destination destination) {
    return argument(DEAD_LETTER_EXCHANGE, destination.exchange())
        .argument(DEAD_LETTER_KEY, destination.routingKey());
  }

  /** Expires each message that has waited this long. */
  public Queue messageTtl(Duration ttl) {
    return argument("x-message-ttl", ttl.toMillis());
  }

  /** Deleted, with its messages, once it has been unused for this long. */
  public Queue expiresAfter(Duration unused) {
    return argument("x-expires", unused.toMillis());
  }

  /** Holds at most this many ready messages; {@code overflow} says what happens to the next. */
  public Queue maxLength(long messages, Overflow overflow) {
    return argument("x-max-length", messages).argument("x-overflow", overflow.argument);
  }

  /** Holds at most this many bytes of ready bodies; {@code overflow} says what happens to more. */
  public Queue maxBytes(long bytes, Overflow overflow) {
    return argument("x-max-length-bytes", bytes).argument("x-overflow", overflow.argument);
  }

  /** Delivers by priority, from 0 up to this one. */
  public Queue maxPriority(int priority) {
    return argument("x-max-priority", priority);
  }

  /** Delivers to one consumer at a time, which keeps order among several instances of a program. */
  public Queue singleActiveConsumer() {
    return argument("x-single-active-consumer", true);
  }

  /** Deleted, with its messages, when its last consumer leaves. */
  public Queue autoDeleted() {
    return new Queue(name, durable, exclusive, true, brokerNamed, arguments, mode);
  }

  /** With any argument that the broker knows. */
  public Queue argument(String key, Object value) {
    return new Queue(
        name, durable, exclusive, autoDelete, brokerNamed, Maps.with(arguments, key, value), mode);
  }

  /** Takes an existing queue of this name as it is, whatever its settings. */
  public Queue orExisting() {
    return new Queue(
        name, durable, exclusive, autoDelete, brokerNamed, arguments, Mode.CREATE_OR_USE);
  }

  /** What a full queue does. */
  public enum Overflow {
    /** Refuses the new message, so that its send fails. */
    REFUSE("reject-publish"),
    /** Drops, or dead-letters, the oldest message. */
    DROP_OLDEST("drop-head");

    private final String argument;

    Overflow(String argument) {
      this.argument = argument;
    }
  }
}
