package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The message never left this client, so sending it again makes no duplicate. */
public final class NotSentException extends WarrenException {
  private static final long serialVersionUID = 1;

  public NotSentException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
