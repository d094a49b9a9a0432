package io.warrenmq.broker.connection;

import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.queue.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A channel's outstanding deliveries in the order of their tags, without an object for each. */
final class Unacked {
  private static final int SMALLEST_CAPACITY = 8;

  /** One delivery, as it is handed around outside. */
  record Delivery(long tag, Entry entry, long sentNanos) {}

  /** Receives deliveries that are taken out. */
  interface Taker {
    void take(long tag, Entry entry, long sentNanos);
  }

  private long[] tags = {};
  private long[] sentNanos = {};

  /** Null where one was taken out. The one at {@link #first} never is. */
  private @Nullable Entry[] entries = {};

  private int first;
  private int end;
  private int size;

  int size() {
    return size;
  }

  void add(long tag, Entry entry, long nowNanos) {
    if (end == tags.length) {
      repack();
    }
    tags[end] = tag;
    sentNanos[end] = nowNanos;
    entries[end++] = entry;
    size++;
  }

  private void repack() {
    long[] oldTags = tags;
    long[] oldTimes = sentNanos;
    @Nullable Entry[] oldEntries = entries;
    int capacity = Math.max(SMALLEST_CAPACITY, size * 2);
    if (capacity > tags.length || capacity < tags.length / 8) {
      tags = new long[capacity];
      sentNanos = new long[capacity];
      entries = new Entry[capacity];
    }
    int kept = 0;
    for (int i = first; i < end; i++) {
      Entry entry = oldEntries[i];
      if (entry != null) {
        oldEntries[i] = null;
        tags[kept] = oldTags[i];
        sentNanos[kept] = oldTimes[i];
        entries[kept++] = entry;
      }
    }
    first = 0;
    end = kept;
  }

  /** Takes out one delivery, or all up to it. Tag 0 with {@code multiple} means all. */
  void take(long tag, boolean multiple, Taker taker) {
    int last = multiple && tag == 0 ? end - 1 : indexOf(tag);
    for (int i = multiple ? first : last; i <= last; i++) {
      Entry entry = entries[i];
      if (entry != null) {
        entries[i] = null;
        size--;
        taker.take(tags[i], entry, sentNanos[i]);
      }
    }
    while (first < end && entries[first] == null) {
      first++;
    }
  }

  private int indexOf(long tag) {
    int index =
        first < end && tags[first] == tag ? first : Arrays.binarySearch(tags, first, end, tag);
    if (index < 0 || entries[index] == null) {
      throw ReplyCode.PRECONDITION_FAILED.error(
          "unknown delivery tag %s", Long.toUnsignedString(tag));
    }
    return index;
  }

  List<Entry> takeAll() {
    List<Entry> all = new ArrayList<>(size);
    take(0, true, (_, entry, _) -> all.add(entry));
    return all;
  }

  List<Entry> entries() {
    return Arrays.stream(entries, first, end).filter(Objects::nonNull).toList();
  }

  /** Makes deliveries outstanding again, as a rollback does. */
  void putBack(List<Delivery> deliveries) {
    List<Delivery> all = new ArrayList<>(deliveries);
    take(0, true, (tag, entry, sent) -> all.add(new Delivery(tag, entry, sent)));
    all.sort(Comparator.comparingLong(Delivery::tag));
    all.forEach(delivery -> add(delivery.tag, delivery.entry, delivery.sentNanos));
  }

  @Nullable Delivery oldest() {
    Entry entry = size == 0 ? null : entries[first];
    return entry == null ? null : new Delivery(tags[first], entry, sentNanos[first]);
  }
}
