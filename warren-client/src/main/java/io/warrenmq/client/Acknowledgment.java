package io.warrenmq.client;

/**
 * Settles one message, from any thread and without blocking. Only the first call counts. What is
 * unsettled when the listener closes or loses its connection is delivered again.
 */
public interface Acknowledgment {
  /** The message is done with. */
  void ack();

  /** The attempt failed: the {@link RetryPolicy} applies. */
  void fail(Throwable cause);

  /** Parks the message without further attempts. */
  void park(String reason);

  /**
   * Hands the message back to the broker, which delivers it again at once. No attempt is counted.
   */
  void requeue();
}
