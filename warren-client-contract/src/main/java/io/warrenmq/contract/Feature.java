package io.warrenmq.contract;

/** What a broker may lack. */
public enum Feature {
  NATIVE_CHANNEL,
  /** {@code invoke}. */
  SCOPES,
  TRANSACTIONS,
  TEMPORARY_QUEUES,
  /** Dead-lettering, expiry, limits, priorities and queue types. */
  QUEUE_ARGUMENTS,
  /** Topic patterns with wildcards. */
  PATTERNS,
  HEADERS_EXCHANGES,
  EXCHANGE_BINDINGS,
  /** Priority, expiration and headers that are not text. */
  AMQP_PROPERTIES,
  EMPTY_BODIES,
  PURGE
}
