package io.warrenmq.client;

/**
 * A payload with the message that it came in.
 *
 * @param <T> the payload's type
 */
public record Received<T>(T payload, Message message) {}
