package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The broker refused the message, or the message cannot be sent as it is. */
public class RefusedException extends WarrenException {
  private static final long serialVersionUID = 1;

  public RefusedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
