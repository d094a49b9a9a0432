package io.warrenmq.client;

/**
 * Handles what a listener receives. Returning acknowledges it; throwing starts the {@link
 * RetryPolicy}.
 *
 * @param <T> the payload's type
 */
@FunctionalInterface
public interface Handler<T> {
  void handle(T payload) throws Exception;
}
