package io.warrenmq.broker.store;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Up to {@link #MAX_ENTRIES} messages of one lane in one segment, in order. Once the segment has an
 * index file only the totals stay in memory, so that a deep queue takes little heap.
 */
final class Run {
  static final int MAX_ENTRIES = 1024;

  // The numbers of one entry.
  private static final int SEQUENCE = 0;
  private static final int OFFSET = 1;
  private static final int LENGTH = 2;
  private static final int BODY_BYTES = 3;
  private static final int DISK_BYTES = 4;
  private static final int WIDTH = 5;

  private static final int[] UNLOADED = {};

  final long lane;
  final boolean durable;
  final Segment segment;
  private final long firstSequence;
  long lastSequence;

  /** Its place in the segment's list. */
  int slot;

  /** Its block in the index file, if the segment has one. */
  long indexOffset;

  int liveCount;
  long liveBodyBytes;
  private long liveDiskBytes;
  private int count;
  private @Nullable BitSet gone;
  private int[] entries = UNLOADED;

  Run(long lane, boolean durable, Segment segment, long firstSequence) {
    this.lane = lane;
    this.durable = durable;
    this.segment = segment;
    this.firstSequence = firstSequence;
    segment.add(this);
  }

  boolean canAppend(Segment in, long sequence) {
    return segment == in && count < MAX_ENTRIES && sequence - firstSequence <= Integer.MAX_VALUE;
  }

  void append(long sequence, int offset, int length, int bodyBytes, int diskBytes) {
    int at = count++ * WIDTH;
    if (at == entries.length) {
      entries = Arrays.copyOf(entries, Math.max(WIDTH, at * 4));
    }
    entries[at + SEQUENCE] = (int) (sequence - firstSequence);
    entries[at + OFFSET] = offset;
    entries[at + LENGTH] = length;
    entries[at + BODY_BYTES] = bodyBytes;
    entries[at + DISK_BYTES] = diskBytes;
    lastSequence = sequence;
    addLive(1, bodyBytes, diskBytes);
  }

  private void addLive(int messages, long bodyBytes, long diskBytes) {
    liveCount += messages;
    liveBodyBytes += bodyBytes;
    liveDiskBytes += diskBytes;
    segment.liveCount += messages;
    segment.liveBytes += diskBytes;
  }

  /** No message of the run has a lower sequence number. */
  long firstSequence() {
    return firstSequence;
  }

  /** Its entries, those that are gone too. */
  int count() {
    return count;
  }

  boolean isLoaded() {
    return entries.length > 0;
  }

  void unload() {
    entries = UNLOADED;
  }

  void removeAll() {
    addLive(-liveCount, -liveBodyBytes, -liveDiskBytes);
  }

  // All that follows needs the entries loaded, save for the checkpoint's two methods.

  long sequenceAt(int index) {
    return firstSequence + entries[index * WIDTH + SEQUENCE];
  }

  Location locationAt(int index) {
    int at = index * WIDTH;
    return new Location(
        lane,
        sequenceAt(index),
        durable,
        segment.number,
        entries[at + OFFSET],
        entries[at + LENGTH]);
  }

  /** The first live entry with this sequence number or a higher one, or -1. */
  int firstLiveFrom(long sequence) {
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sequenceAt(middle) < sequence) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return nextLive(low);
  }

  /** The first live entry at this index or after it, or -1. */
  int nextLive(int index) {
    int live = gone == null ? index : gone.nextClearBit(index);
    return live < count ? live : -1;
  }

  void remove(long from, long to) {
    for (int i = firstLiveFrom(from); i >= 0 && sequenceAt(i) < to; i = nextLive(i + 1)) {
      if (gone == null) {
        gone = new BitSet(count);
      }
      gone.set(i);
      addLive(-1, -entries[i * WIDTH + BODY_BYTES], -entries[i * WIDTH + DISK_BYTES]);
    }
  }

  void writeEntries(Ops index) {
    index.number(lane).number(firstSequence);
    for (int i = 0; i < count * WIDTH; i++) {
      index.number(entries[i]);
    }
  }

  void readEntries(OpReader index) throws MalformedException {
    if (index.number() != lane || index.number() != firstSequence) {
      throw new MalformedException("an index block belongs to another run");
    }
    int[] read = new int[count * WIDTH];
    for (int i = 0; i < read.length; i++) {
      read[i] = index.size();
    }
    entries = read;
  }

  void writeSummary(Ops checkpoint) {
    checkpoint.number(lane).number(firstSequence).number(lastSequence - firstSequence);
    checkpoint.number(indexOffset).number(count).number(liveCount);
    checkpoint.number(liveBodyBytes).number(liveDiskBytes);
    checkpoint.blob(gone == null ? new byte[0] : gone.toByteArray());
  }

  static Run readSummary(OpReader checkpoint, Segment segment) throws MalformedException {
    Run run = new Run(checkpoint.number(), true, segment, checkpoint.number());
    run.lastSequence = checkpoint.numberAfter(run.firstSequence);
    run.indexOffset = checkpoint.number();
    run.count = checkpoint.size();
    run.addLive(checkpoint.size(), checkpoint.number(), checkpoint.number());
    byte[] gone = checkpoint.blob();
    run.gone = gone.length == 0 ? null : BitSet.valueOf(gone);
    int live = run.count - (run.gone == null ? 0 : run.gone.get(0, run.count).cardinality());
    if (run.count > MAX_ENTRIES || run.liveCount == 0 || run.liveCount != live) {
      throw new MalformedException("a run's counts are impossible");
    }
    return run;
  }
}
