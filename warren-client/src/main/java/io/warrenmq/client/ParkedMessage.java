package io.warrenmq.client;

/**
 * A message that was set aside, by a listener or by the broker's dead-lettering.
 *
 * @param message with its original body
 * @param queue where it failed, and where a replay sends it
 * @param attempts how often a handler was tried; 0 if that is not known
 */
public record ParkedMessage(Message message, String queue, String reason, int attempts) {}
