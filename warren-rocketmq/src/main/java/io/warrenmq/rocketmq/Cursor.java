package io.warrenmq.rocketmq;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.rocketmq.common.message.MessageExt;
import org.jspecify.annotations.Nullable;

/**
 * A reader's place in one part: what it has pulled, handed out and seen acknowledged. Thread-safe.
 */
final class Cursor {
  /** A pulled message that is not acknowledged. */
  record Entry(MessageExt raw, boolean redelivered) {
    long offset() {
      return raw.getQueueOffset();
    }
  }

  final Part part;
  private final TreeMap<Long, MessageExt> open = new TreeMap<>();
  private final PriorityQueue<Entry> ready =
      new PriorityQueue<>(Comparator.comparingLong(Entry::offset));
  private long next;
  private long highestAcknowledged = -1;
  private long saved;

  Cursor(Part part, long start) {
    this.part = part;
    next = start;
    saved = start;
  }

  synchronized long next() {
    return next;
  }

  synchronized void add(List<MessageExt> pulled, long following) {
    for (MessageExt raw : pulled) {
      open.put(raw.getQueueOffset(), raw);
      ready.add(new Entry(raw, false));
    }
    next = following;
  }

  synchronized @Nullable Entry take() {
    return ready.poll();
  }

  synchronized int ready() {
    return ready.size();
  }

  /** Whether a message is handed out and not settled. */
  synchronized boolean isInUse() {
    return open.size() > ready.size();
  }

  synchronized void acknowledge(long offset) {
    open.remove(offset);
    highestAcknowledged = Math.max(highestAcknowledged, offset);
  }

  synchronized void release(Entry entry) {
    ready.add(new Entry(entry.raw, true));
  }

  /** Those that an acknowledged one has passed, which a single offset cannot tell apart. */
  synchronized List<MessageExt> stragglers() {
    return List.copyOf(open.headMap(highestAcknowledged).values());
  }

  /** Stores the offset before which all is acknowledged. One thread at a time calls it. */
  void save(Offsets offsets) {
    long done = done();
    if (done != saved) {
      offsets.store(part, done);
      saved = done;
    }
  }

  private synchronized long done() {
    return open.isEmpty() ? next : Math.min(next, open.firstKey());
  }
}
