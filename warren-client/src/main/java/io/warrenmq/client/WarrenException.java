package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The parent of all failures that the client reports. */
public class WarrenException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public WarrenException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
