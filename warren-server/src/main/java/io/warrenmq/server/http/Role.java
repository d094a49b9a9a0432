package io.warrenmq.server.http;

import java.util.List;

/** What a route asks of its caller, by RabbitMQ's tags. */
public enum Role {
  /** No login. */
  ANYONE(),
  MANAGEMENT("management", "policymaker", "monitoring", "administrator"),
  POLICYMAKER("policymaker", "administrator"),
  MONITORING("monitoring", "administrator"),
  ADMINISTRATOR("administrator");

  @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
  final List<String> tags;

  Role(String... tags) {
    this.tags = List.of(tags);
  }
}
