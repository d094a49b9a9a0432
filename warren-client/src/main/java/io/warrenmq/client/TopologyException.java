package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/** An exchange or a queue is missing, forbidden, or exists with other settings. */
public final class TopologyException extends WarrenException {
  private static final long serialVersionUID = 1;

  public TopologyException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
