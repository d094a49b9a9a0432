package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** A payload cannot be turned into a message, or a message into the declared type. */
public final class ConversionException extends WarrenException {
  private static final long serialVersionUID = 1;

  public ConversionException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
