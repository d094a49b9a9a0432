package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The broker took the request, but no reply came by the deadline. */
public final class ReplyTimeoutException extends WarrenException {
  private static final long serialVersionUID = 1;

  public ReplyTimeoutException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
