package io.warrenmq.broker.routing;

import io.warrenmq.broker.queue.Queue;

/**
 * The queues that a message goes to.
 *
 * @param version of the virtual host; the route holds for as long as that stays
 * @param usedHeaders whether a message with the same keys but other headers might go elsewhere
 */
@SuppressWarnings("ArrayRecordComponent") // Walked for every message, and never changed.
public record Route(Queue[] queues, long version, boolean usedHeaders) {}
