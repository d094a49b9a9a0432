package io.warrenmq.broker;

import io.warrenmq.broker.protocol.AmqpException;
import org.jspecify.annotations.Nullable;

/** The broker cannot start, or cannot do what was asked. The message says why, in one line. */
public final class BrokerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whose fault it is. */
  public enum Reason {
    /** The request is malformed, or conflicts with what is there. */
    INVALID,
    NOT_FOUND,
    ACCESS_REFUSED,
    /** The request is sound, but the broker or its machine is in no state for it. */
    UNAVAILABLE
  }

  private final Reason reason;

  BrokerException(Reason reason, @Nullable String message) {
    super(message);
    this.reason = reason;
  }

  BrokerException(@Nullable String message, Throwable cause) {
    super(message, cause);
    this.reason = Reason.UNAVAILABLE;
  }

  BrokerException(AmqpException refusal) {
    super(refusal.detail(), refusal);
    this.reason =
        switch (refusal.code()) {
          case NOT_FOUND -> Reason.NOT_FOUND;
          case ACCESS_REFUSED -> Reason.ACCESS_REFUSED;
          default -> Reason.INVALID;
        };
  }

  public Reason reason() {
    return reason;
  }
}
