package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.FieldTable;

/** What a client asked a queue to be. */
public record QueueDeclaration(
    String name, boolean durable, boolean exclusive, boolean autoDelete, FieldTable arguments) {

  public static final String CLASSIC = "classic";
  public static final String QUORUM = "quorum";

  public QueueDeclaration {
    // An exclusive queue ends with its connection, so with the broker too.
    durable = durable && !exclusive;
  }

  public String type() {
    return arguments.text("x-queue-type", CLASSIC);
  }

  public boolean isQuorum() {
    return type().equals(QUORUM);
  }
}
