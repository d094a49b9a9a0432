package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;

/** Leads messages from an exchange to a queue or to another exchange. */
public record Binding(String source, Destination destination, String key, FieldTable arguments) {
  /** A queue or an exchange, by name. */
  public record Destination(String name, boolean isExchange) {
    public static Destination queue(String name) {
      return new Destination(name, false);
    }

    public static Destination exchange(String name) {
      return new Destination(name, true);
    }
  }
}
