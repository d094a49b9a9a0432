package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.store.LaneRead;
import io.warrenmq.broker.store.Store;
import io.warrenmq.broker.store.StoredMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Looks at a queue's ready messages without consuming or reordering them. */
public final class Browser {
  private static final int READ_BYTES = 64 << 10;
  private static final int READ_TIMEOUT_SECONDS = 30;

  /** A ready message. */
  public record Seen(Message message, boolean redelivered) {}

  /** One message in memory, or a range of them on disk. */
  record Part(
      @Nullable Message message,
      long lane,
      Lane.Range range,
      long afterBatch,
      long undeliveredFrom) {
    static Part of(Entry entry) {
      Lane.Range range = new Lane.Range(entry.sequence, entry.sequence + 1);
      long undeliveredFrom = entry.redelivered ? range.to() : 0;
      return new Part(
          entry.message, entry.lane.id, range, entry.lane.lastSpillBatch, undeliveredFrom);
    }
  }

  private final Store store;
  private final int limit;
  private final long maxBytes;
  private final List<Seen> seen = new ArrayList<>();
  private long bytes;

  private Browser(Store store, int limit, long maxBytes) {
    this.store = store;
    this.limit = limit;
    this.maxBytes = maxBytes;
  }

  /**
   * The first messages, up to the count and until their bodies reach the bytes. It may wait for the
   * disk, so it is not for an event loop.
   */
  public static List<Seen> browse(Queue queue, int limit, long maxBytes) {
    Browser browser = new Browser(queue.context().store(), limit, maxBytes);
    queue.parts(limit).forEach(browser::look);
    return browser.seen;
  }

  private void look(Part part) {
    if (part.message != null) {
      add(part.message, part.range.from() < part.undeliveredFrom);
      return;
    }
    for (long from = part.range.from(); wantsMore() && from < part.range.to(); ) {
      CompletableFuture<List<StoredMessage>> read = new CompletableFuture<>();
      store.read(
          new LaneRead(
              part.lane, from, part.range.to(), part.afterBatch, () -> READ_BYTES, read::complete));
      from = part.range.to();
      for (StoredMessage stored : read.orTimeout(READ_TIMEOUT_SECONDS, TimeUnit.SECONDS).join()) {
        add(stored.message(), stored.sequence() < part.undeliveredFrom);
        from = stored.sequence() + 1;
      }
    }
  }

  private boolean wantsMore() {
    return seen.size() < limit && bytes < maxBytes;
  }

  private void add(Message message, boolean redelivered) {
    if (wantsMore()) {
      seen.add(new Seen(message.withoutBcc(), redelivered));
      bytes += message.bodySize();
    }
  }
}
