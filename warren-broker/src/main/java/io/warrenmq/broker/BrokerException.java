package io.warrenmq.broker;

import org.jspecify.annotations.Nullable;

/** The broker cannot start, or cannot do what was asked. The message says why, in one line. */
public final class BrokerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BrokerException(@Nullable String message) {
    super(message);
  }

  BrokerException(@Nullable String message, Throwable cause) {
    super(message, cause);
  }
}
