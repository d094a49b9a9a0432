package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/**
 * A send that the broker confirmed.
 *
 * @param position null unless the broker tells it, as RocketMQ does
 */
public record SendResult(String messageId, @Nullable Position position) {

  /** Where a broker stored a message, and its own id for it. */
  public record Position(String id, String broker, int queue, long offset) {}
}
