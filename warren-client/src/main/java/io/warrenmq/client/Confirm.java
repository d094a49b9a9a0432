package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/**
 * The outcome of a send.
 *
 * @param failure what a blocking send throws, or null if the broker has the message
 */
public record Confirm(@Nullable WarrenException failure) {
  /** Whether the broker has the message. A returned message is not acknowledged. */
  public boolean ack() {
    return failure == null;
  }

  /** Why the send failed, or null. */
  public @Nullable String reason() {
    return failure == null ? null : failure.getMessage();
  }
}
