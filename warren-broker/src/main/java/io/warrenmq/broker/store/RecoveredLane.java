package io.warrenmq.broker.store;

/**
 * What a lane held at the start.
 *
 * @param nextSequence a number above that of every message
 * @param undeliveredFrom messages below this number may have been delivered before
 */
public record RecoveredLane(long count, long bodyBytes, long nextSequence, long undeliveredFrom) {}
