package io.warrenmq.client;

/**
 * Hears of messages that reached no queue, before their confirm callback and under the same rules.
 */
@FunctionalInterface
public interface ReturnCallback {
  void returned(ReturnedMessage returned);
}
