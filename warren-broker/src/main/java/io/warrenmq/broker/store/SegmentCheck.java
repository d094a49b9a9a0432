package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks every checksum of the segments that a checkpoint covers, which with a deep queue is most
 * of a start. Helper threads then wait for the disk on the oldest, while the caller works back from
 * the newest, which the system is likely to have cached.
 */
final class SegmentCheck implements AutoCloseable {
  private static final int MOST_HELPERS = 3;
  private static final long BYTES_WORTH_A_HELPER = 64 << 20;

  private final Disk disk;
  private final long salt;
  private final Deque<Segment> unchecked;
  private final List<CompletableFuture<@Nullable IOException>> helpers = new ArrayList<>();

  /** Begins the check of the segments that the ledger has now. */
  SegmentCheck(Disk disk, Ledger ledger, int helperCount, int windowBytes) {
    this.disk = disk;
    this.salt = ledger.salt;
    this.unchecked = new ConcurrentLinkedDeque<>(ledger.segments.values());
    while (helpers.size() < helperCount) {
      helpers.add(
          CompletableFuture.supplyAsync(
              () -> help(ByteBuffer.allocateDirect(windowBytes)),
              Thread.ofPlatform().name("warren-log-check")::start));
    }
  }

  static int helpersFor(Ledger ledger) {
    long bytes = ledger.segments.values().stream().mapToLong(segment -> segment.length).sum();
    return (int) Math.min(bytes / BYTES_WORTH_A_HELPER, MOST_HELPERS);
  }

  private @Nullable IOException help(ByteBuffer window) {
    try {
      checkAll(unchecked::pollFirst, window);
      return null;
    } catch (IOException failure) {
      unchecked.clear();
      return failure;
    }
  }

  /** Returns once every segment has been found whole. */
  void finish(ByteBuffer window) throws IOException {
    checkAll(unchecked::pollLast, window);
    for (CompletableFuture<@Nullable IOException> helper : helpers) {
      IOException failure = helper.join();
      if (failure != null) {
        throw failure;
      }
    }
  }

  private void checkAll(Supplier<@Nullable Segment> next, ByteBuffer window) throws IOException {
    for (Segment segment = next.get(); segment != null; segment = next.get()) {
      try (BlockReader file =
          BlockReader.ofLog(disk, FileNames.segment(segment.number), salt, window)) {
        file.checkWhole(segment.length);
        segment.fileBytes = file.size();
      }
      try (BlockReader file =
          BlockReader.ofLog(disk, FileNames.index(segment.number), salt, window)) {
        file.checkWhole(segment.indexLength);
      }
    }
  }

  @Override
  public void close() {
    unchecked.clear();
    helpers.forEach(helper -> helper.handle((_, _) -> true).join());
  }
}
