package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Limits;

/**
 * The store's sizes. All others follow from that of a segment, so a test can shrink them together.
 *
 * @param segmentBytes the length at which the log goes on in a new file
 * @param backlogBytes how much may wait for the disk before publishers pause
 * @param minFreeDisk the free bytes below which publishers are blocked
 */
public record StoreSettings(int segmentBytes, long backlogBytes, long minFreeDisk) {
  private static final int SEGMENT_BYTES = 32 << 20;

  public static StoreSettings of(Limits limits) {
    long backlog = Math.min(SEGMENT_BYTES / 4, limits.memoryBudget() / 8);
    return new StoreSettings(SEGMENT_BYTES, backlog, limits.minFreeDisk());
  }

  /** The buffer through which files are written and read. */
  int bufferBytes() {
    return Math.max(segmentBytes / 64, 512);
  }

  /** The zeros written ahead of small batches, so that their syncs need not grow the file. */
  int zeroAheadBytes() {
    return segmentBytes / 128;
  }

  /** Space held back so that acknowledgements can be written on a disk that others have filled. */
  int reserveBytes() {
    return segmentBytes / 4 * 3;
  }

  /** The dead bytes that are let be while the broker is busy. */
  long busyGarbageBytes() {
    return segmentBytes * 2L;
  }

  /** The dead bytes that are let be once it is idle: at least those of an empty segment. */
  long idleGarbageBytes() {
    return Math.max(segmentBytes / 16, 128);
  }

  /** The least that a file counts for, so that many tiny ones are merged. */
  long fileCostBytes() {
    return segmentBytes / 128;
  }

  /** How much compaction copies at a time. */
  long compactionSliceBytes() {
    return backlogBytes / 2;
  }
}
