package io.warrenmq.client;

/**
 * Where a message is sent: an exchange and a routing key, which on RocketMQ are a topic and a tag.
 *
 * @param exchange empty for the default exchange, where the routing key names a queue
 */
public record Destination(String exchange, String routingKey) {
  public Destination {
    Limits.checkShortText("exchange name", exchange);
    Limits.checkShortText("routing key", routingKey);
  }

  /** Straight to the queue of this name. */
  public static Destination queue(String name) {
    return new Destination("", name);
  }

  /** Reads {@code exchange:key}, split at the first colon. Text without a colon names a queue. */
  public static Destination parse(String text) {
    int colon = text.indexOf(':');
    return colon < 0
        ? queue(text)
        : new Destination(text.substring(0, colon), text.substring(colon + 1));
  }

  /** Whether this is a single queue, named by the routing key. */
  public boolean isQueue() {
    return exchange.isEmpty();
  }

  @Override
  public String toString() {
    return isQueue()
        ? "queue '" + routingKey + "'"
        : "exchange '" + exchange + "' with key '" + routingKey + "'";
  }
}
