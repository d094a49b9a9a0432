package io.warrenmq.broker.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lane's durable messages, or its spilled ones, as runs in the order of their sequence numbers.
 */
final class RunList {
  private final long lane;
  private final boolean durable;
  private final List<Run> runs = new ArrayList<>(2);

  RunList(long lane, boolean durable) {
    this.lane = lane;
    this.durable = durable;
  }

  List<Run> runs() {
    return runs;
  }

  /** A number above that of every message here. */
  long nextSequence() {
    return runs.isEmpty() ? 0 : runs.getLast().lastSequence + 1;
  }

  /** The run to which the newest message of all is to be appended. */
  Run tailFor(Segment segment, long sequence) throws MalformedException {
    if (sequence < nextSequence()) {
      throw new MalformedException("a lane's messages are out of order");
    }
    return runBefore(runs.size(), segment, sequence);
  }

  private Run runBefore(int index, Segment segment, long sequence) {
    if (index > 0 && runs.get(index - 1).canAppend(segment, sequence)) {
      return runs.get(index - 1);
    }
    Run run = new Run(lane, durable, segment, sequence);
    runs.add(index, run);
    return run;
  }

  /**
   * Takes a message out of its run for a copy in the segment, and returns the run to append that
   * to, if any. Compaction copies a run's messages in order, so the message is the first of those
   * left in its run, unless it has been removed meanwhile.
   */
  @Nullable Run move(long sequence, Segment to, IndexFiles index) throws IOException {
    int at = firstReaching(sequence);
    if (at == runs.size()) {
      return null;
    }
    Run old = index.loaded(runs.get(at));
    if (old.segment == to || old.sequenceAt(old.nextLive(0)) != sequence) {
      return null;
    }
    remove(sequence, sequence + 1, index);
    return runBefore(at, to, sequence);
  }

  void remove(long from, long to, IndexFiles index) throws IOException {
    int first = firstReaching(from);
    int end = first;
    try {
      for (boolean more = true; more && end < runs.size(); end++) {
        Run run = runs.get(end);
        more = run.lastSequence < to;
        if (more && run.firstSequence() >= from) {
          run.removeAll();
        } else if (run.firstSequence() < to) {
          index.loaded(run).remove(from, to);
        }
      }
    } finally {
      dropEmpty(first, end);
    }
  }

  private void dropEmpty(int from, int to) {
    int kept = from;
    for (int i = from; i < to; i++) {
      Run run = runs.get(i);
      if (run.liveCount == 0) {
        run.segment.remove(run);
      } else {
        runs.set(kept++, run);
      }
    }
    if (kept < to) {
      runs.subList(kept, to).clear();
    }
  }

  /** The first messages in the range: at least one if there is any, and about the given bytes. */
  List<Location> locate(long from, long to, long maxBytes, IndexFiles index) throws IOException {
    List<Location> found = new ArrayList<>();
    long bytes = 0;
    for (int at = firstReaching(from); at < runs.size(); at++) {
      Run run = index.loaded(runs.get(at));
      for (int i = run.firstLiveFrom(from); i >= 0; i = run.nextLive(i + 1)) {
        if (run.sequenceAt(i) >= to) {
          return found;
        }
        Location location = run.locationAt(i);
        found.add(location);
        bytes += location.length();
        if (bytes >= maxBytes) {
          return found;
        }
      }
    }
    return found;
  }

  private int firstReaching(long sequence) {
    int low = 0;
    for (int high = runs.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (runs.get(middle).lastSequence < sequence) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
