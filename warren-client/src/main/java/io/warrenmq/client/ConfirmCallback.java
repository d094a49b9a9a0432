package io.warrenmq.client;

/**
 * Hears the outcome of sends. It may block and may use the client, and may be called from several
 * threads.
 */
@FunctionalInterface
public interface ConfirmCallback {
  /**
   * Called once for each send.
   *
   * @param correlation the send's own, or else one whose id is the message id
   */
  void confirm(CorrelationData correlation, Confirm confirm);
}
