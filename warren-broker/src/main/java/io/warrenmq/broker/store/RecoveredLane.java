package io.warrenmq.broker.store;

import java.util.Map;

/**
 * What a lane held at the start.
 *
 * @param nextSequence a number above that of every message
 * @param undeliveredFrom messages below this number may have been delivered before
 * @param returns by sequence number, as last given to {@link Journal#countReturns}
 */
public record RecoveredLane(
    long count,
    long bodyBytes,
    long nextSequence,
    long undeliveredFrom,
    Map<Long, Integer> returns) {}
