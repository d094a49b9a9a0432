package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The broker cannot be reached, or the link was lost before an answer came. */
public final class ConnectionException extends WarrenException {
  private static final long serialVersionUID = 1;

  public ConnectionException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
