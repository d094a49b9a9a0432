package io.warrenmq.client;

import org.jspecify.annotations.Nullable;

/**
 * Answers requests.
 *
 * @param <T> the request's type
 */
@FunctionalInterface
public interface Responder<T> {
  /**
   * Returns the reply: a payload, a {@link Message}, a {@code CompletionStage} of either, or null
   * for no reply. A failure reaches the caller at once, as a {@link ResponderException}, and the
   * request is parked.
   */
  @Nullable Object respond(T request) throws Exception;
}
