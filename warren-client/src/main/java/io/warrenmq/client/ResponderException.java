package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** The responder failed to handle the request. The message holds its reason. */
public final class ResponderException extends WarrenException {
  private static final long serialVersionUID = 1;

  public ResponderException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
