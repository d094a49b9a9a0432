package io.warrenmq.broker.store;

/** What the writer tells the keeper, in the order in which it became durable. */
sealed interface Written {
  /** The log goes on in a new segment. The one before it ended with a file of this size. */
  record NewSegment(long number, long previousFileBytes) implements Written {}

  record SyncedBatch(long id, Block block, OpReader ops, long fileBytes) implements Written {}
}
