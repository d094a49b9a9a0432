package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.store.Journal;
import io.warrenmq.broker.store.RecoveredLane;
import io.warrenmq.broker.store.StoredMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A queue's ready messages of one priority, in four parts: those that were returned, a front in
 * memory, a gap that is only on disk, and a back in memory. The queue's lock guards it.
 *
 * <p>The store wants spills in order, so while there is a gap the whole front is stored.
 */
final class Lane {
  private static final long UNKNOWN = Long.MIN_VALUE;

  /** Sequence numbers from one up to, not including, another. */
  record Range(long from, long to) {}

  final long id;
  private final Journal journal;
  private final Tally tally;
  private final TreeMap<Long, Entry> returned = new TreeMap<>();
  private final ArrayDeque<Entry> front = new ArrayDeque<>(2);
  private final ArrayDeque<Entry> back = new ArrayDeque<>(0);
  private long nextSequence;
  private long count;

  private long gapFrom;
  private long gapTo;
  private long gapCount;
  private long gapBytes;
  private long gapDeadlineMillis = UNKNOWN;

  /** Messages below this number may have been delivered before the last start. */
  private long undeliveredFrom;

  /** How often messages of the gap were given back before the last start, by sequence number. */
  private Map<Long, Integer> earlierReturns = Map.of();

  long lastSpillBatch;

  Lane(long id, Journal journal, Tally tally) {
    this.id = id;
    this.journal = journal;
    this.tally = tally;
  }

  void recover(RecoveredLane stored) {
    nextSequence = stored.nextSequence();
    undeliveredFrom = stored.undeliveredFrom();
    earlierReturns = stored.returns();
    gapTo = nextSequence;
    gapCount = stored.count();
    gapBytes = stored.bodyBytes();
    counted(gapCount, gapBytes, 0);
  }

  long newSequence() {
    return nextSequence++;
  }

  long nextSequence() {
    return nextSequence;
  }

  void skipTo(long sequence) {
    nextSequence = sequence;
  }

  long firstReturnedPlace() {
    return returned.isEmpty() ? Long.MAX_VALUE : returned.firstKey();
  }

  boolean isEmpty() {
    return count == 0;
  }

  boolean hasReturned() {
    return !returned.isEmpty();
  }

  long gapBytes() {
    return gapBytes;
  }

  long gapCount() {
    return gapCount;
  }

  int frontCount() {
    return front.size();
  }

  /** When the first message of the gap expires; in the past if only a read can tell. */
  long gapDeadlineMillis() {
    return gapDeadlineMillis;
  }

  private void counted(long messages, long bodyBytes, long weight) {
    count += messages;
    tally.count += messages;
    tally.bodyBytes += bodyBytes;
    tally.weight += weight;
  }

  void add(Entry entry, boolean keepInMemory) {
    counted(1, entry.bodySize, entry.weight());
    if (keepInMemory) {
      (gapCount == 0 ? front : back).add(entry);
      return;
    }
    if (gapCount == 0) {
      front.forEach(this::store);
    }
    back.add(entry);
    moveBackToGap();
  }

  /** Puts a delivered message back, before those with a higher place and all that are fresh. */
  void giveBack(Entry entry, long place) {
    counted(1, entry.bodySize, entry.weight());
    returned.put(place, entry);
  }

  /** The next message, or null if there is none or it is in the gap. */
  @Nullable Entry head() {
    return returned.isEmpty() ? front.peek() : returned.firstEntry().getValue();
  }

  Entry removeHead() {
    Entry entry = returned.isEmpty() ? front.remove() : returned.pollFirstEntry().getValue();
    counted(-1, -entry.bodySize, -entry.weight());
    return entry;
  }

  /** Spills the message unless it is on disk already. */
  void store(Entry entry) {
    if (!entry.stored) {
      lastSpillBatch = journal.spill(id, entry.sequence, Objects.requireNonNull(entry.message));
      entry.stored = true;
    }
  }

  private void moveBackToGap() {
    for (Entry entry = back.poll(); entry != null; entry = back.poll()) {
      store(entry);
      if (gapCount == 0) {
        gapFrom = entry.sequence;
        gapDeadlineMillis = entry.deadlineMillis;
      }
      gapTo = entry.sequence + 1;
      enterGap(entry);
    }
  }

  private void enterGap(Entry entry) {
    gapCount++;
    gapBytes += entry.bodySize;
    tally.weight -= entry.weight();
  }

  /** Leaves on disk alone all that can be. */
  void shed() {
    front.forEach(this::store);
    if (gapCount == 0) {
      gapTo = nextSequence;
    }
    for (Entry entry = front.pollLast(); entry != null; entry = front.pollLast()) {
      gapFrom = entry.sequence;
      gapDeadlineMillis = entry.deadlineMillis;
      enterGap(entry);
    }
    moveBackToGap();
    for (Entry entry : returned.values()) {
      if (entry.stored) {
        replaceMessage(entry, null);
      }
    }
  }

  private void replaceMessage(Entry entry, @Nullable Message message) {
    tally.weight -= entry.weight();
    entry.message = message;
    tally.weight += entry.weight();
  }

  /** What to read next: returned messages that lack their bodies, or else the gap. */
  Range wanted() {
    Entry head = head();
    return head != null && head.message == null
        ? new Range(head.sequence, nextSequence)
        : new Range(gapFrom, gapTo);
  }

  /** Takes in what a read of the range gave, as far as the lane still wants it. */
  void loaded(Range asked, List<StoredMessage> messages, Queue queue) {
    if (gapCount > 0 && asked.from == gapFrom) {
      loadedGap(asked, messages, queue);
      return;
    }
    Map<Long, Message> bySequence = new HashMap<>();
    messages.forEach(stored -> bySequence.put(stored.sequence(), stored.message()));
    for (Entry entry : returned.values()) {
      Message message = bySequence.get(entry.sequence);
      if (message == null) {
        break;
      }
      replaceMessage(entry, message);
    }
  }

  private void loadedGap(Range asked, List<StoredMessage> messages, Queue queue) {
    if (messages.isEmpty()) {
      throw new IllegalStateException("the store lacks messages " + asked + " of " + queue);
    }
    for (StoredMessage stored : messages) {
      Entry entry = new Entry(queue, this, stored.sequence(), stored.message());
      entry.stored = true;
      entry.redelivered = entry.sequence < undeliveredFrom;
      if (entry.redelivered) {
        entry.returns = earlierReturns.getOrDefault(entry.sequence, 0);
      }
      front.add(entry);
      tally.weight += entry.weight();
      gapFrom = entry.sequence + 1;
      gapCount--;
      gapBytes -= entry.bodySize;
    }
    gapDeadlineMillis = UNKNOWN;
    if (gapCount == 0) {
      front.addAll(back);
      back.clear();
    }
  }

  long firstFreshSequence() {
    return !front.isEmpty() ? front.element().sequence : gapCount > 0 ? gapFrom : nextSequence;
  }

  void purge() {
    while (hasReturned()) {
      forget(removeHead());
    }
    if (count > 0) {
      journal.remove(id, firstFreshSequence(), nextSequence);
    }
    front.addAll(back);
    back.clear();
    while (!front.isEmpty()) {
      removeHead();
    }
    counted(-gapCount, -gapBytes, 0);
    gapCount = 0;
    gapBytes = 0;
  }

  /** Takes a message that has left the lane out of the store. */
  void forget(Entry entry) {
    if (entry.stored) {
      journal.remove(id, entry.sequence, entry.sequence + 1);
    }
  }

  /** Takes all out of the store, unacknowledged messages too. */
  void delete() {
    purge();
    if (nextSequence > 0) {
      journal.remove(id, 0, nextSequence);
    }
  }

  /** For a clean stop, so that what no client has seen is not marked as redelivered. */
  void markUndelivered() {
    if (count > 0) {
      journal.markUndelivered(id, Math.max(undeliveredFrom, firstFreshSequence()));
    }
  }

  /** The first ready messages in order, without reading any. */
  List<Browser.Part> parts(int limit) {
    List<Browser.Part> parts = new ArrayList<>();
    returned.values().stream().limit(limit).forEach(entry -> parts.add(Browser.Part.of(entry)));
    front.stream().limit(limit).forEach(entry -> parts.add(Browser.Part.of(entry)));
    if (gapCount > 0) {
      parts.add(
          new Browser.Part(null, id, new Range(gapFrom, gapTo), lastSpillBatch, undeliveredFrom));
    }
    back.stream().limit(limit).forEach(entry -> parts.add(Browser.Part.of(entry)));
    return parts;
  }
}
