package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The message was sent but not confirmed: the broker may or may not have it. */
public class OutcomeUnknownException extends WarrenException {
  private static final long serialVersionUID = 1;

  public OutcomeUnknownException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
