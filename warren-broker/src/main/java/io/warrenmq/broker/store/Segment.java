package io.warrenmq.broker.store;

import java.util.ArrayList;
import java.util.List;

/** One file of the log, and the runs of messages in it that are still wanted. */
final class Segment {
  /** About what a message takes in its op and in its index entry. */
  private static final int MESSAGE_BOOKKEEPING_BYTES = 24;

  /** About what a run takes in the index beside its entries. */
  private static final int RUN_BOOKKEEPING_BYTES = 48;

  final long number;
  final List<Run> runs = new ArrayList<>();

  /** Where its last block ends. */
  long length = FileHeader.BYTES;

  /** The file's size, which is more than its length if it was reused or zeroed ahead. */
  long fileBytes = FileHeader.BYTES;

  /** The bytes of wanted messages. A message that lanes share counts for a part in each. */
  long liveBytes;

  long liveCount;

  /** The length of its index file, or 0 while it has none. */
  long indexLength;

  Segment(long number) {
    this.number = number;
  }

  /** What a copy of its wanted messages would take. Ops and index entries are no garbage. */
  long neededBytes() {
    return liveBytes
        + liveCount * MESSAGE_BOOKKEEPING_BYTES
        + (long) runs.size() * RUN_BOOKKEEPING_BYTES;
  }

  boolean isDead() {
    return runs.isEmpty();
  }

  void add(Run run) {
    run.slot = runs.size();
    runs.add(run);
  }

  void remove(Run run) {
    Run last = runs.removeLast();
    if (last != run) {
      last.slot = run.slot;
      runs.set(run.slot, last);
    }
  }
}
