package io.warrenmq.client;

/**
 * Handles a message and settles it itself. If it throws before that, the {@link RetryPolicy}
 * applies.
 *
 * @param <T> the payload's type
 */
@FunctionalInterface
public interface ManualHandler<T> {
  void handle(T payload, Acknowledgment acknowledgment) throws Exception;
}
