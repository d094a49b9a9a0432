package io.warrenmq.client;

/**
 * A queue as the broker has it now.
 *
 * @param name the name on the broker
 * @param messages those that are ready, without the delivered but unacknowledged ones
 */
public record QueueInfo(String name, long messages, int consumers) {}
