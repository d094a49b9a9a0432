package io.warrenmq.broker.store;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * A request for the first messages of a lane from one sequence number up to, not including,
 * another.
 *
 * @param afterBatch the batch of the lane's latest spill, which may be older than messages before
 *     it
 * @param maxBytes asked just before reading; one message is read whatever it says
 * @param onRead runs on the store's thread; the list is empty only if the range is
 */
public record LaneRead(
    long lane,
    long from,
    long to,
    long afterBatch,
    LongSupplier maxBytes,
    Consumer<List<StoredMessage>> onRead) {}
