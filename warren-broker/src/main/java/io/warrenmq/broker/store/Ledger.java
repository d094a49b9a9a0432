package io.warrenmq.broker.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the synced log amounts to: the definitions, and where each lane's messages lie. Recovery and
 * the running store build it in the same way, by applying each block's ops. One thread.
 */
final class Ledger {
  /** Durable and spilled messages share a lane's sequence numbers, but are written apart. */
  record Lane(RunList durable, RunList spilled) {}

  final TreeMap<Long, byte[]> definitions = new TreeMap<>();
  final TreeMap<Long, Segment> segments = new TreeMap<>();
  final Map<Long, Lane> lanes = new HashMap<>();

  /** By lane; known only between a clean stop and the next start. */
  final Map<Long, Long> undeliveredFrom = new HashMap<>();

  final IndexFiles index;

  /** Counts the ops that clients caused, as against compaction. */
  private long activity;

  Ledger(Disk disk) {
    this.index = new IndexFiles(disk);
  }

  long activity() {
    return activity;
  }

  Segment addSegment(long number) {
    Segment segment = new Segment(number);
    segments.put(number, segment);
    return segment;
  }

  Lane lane(long id) {
    Lane lane = lanes.get(id);
    if (lane == null) {
      lane = new Lane(new RunList(id, true), new RunList(id, false));
      lanes.put(id, lane);
    }
    return lane;
  }

  /** Applies a block's ops. After a failure the reader stands at the op that has yet to apply. */
  void apply(Segment segment, Block block, OpReader ops) throws IOException {
    try {
      while (ops.hasMore()) {
        int op = ops.nextOp();
        activity += op == Ops.MOVE ? 0 : 1;
        switch (op) {
          case Ops.ENQUEUE, Ops.SPILL, Ops.MOVE -> place(op, segment, block, ops);
          case Ops.REMOVE -> remove(ops.number(), ops.number(), ops.number());
          default -> applyRare(op, ops);
        }
      }
    } catch (IOException failure) {
      ops.rewindOp();
      throw failure;
    }
    segment.length = block.end();
  }

  /** The ops that a checkpoint holds too, and the one that opens a process. */
  void applyRare(int op, OpReader ops) throws IOException {
    switch (op) {
      case Ops.DEFINE -> definitions.put(ops.number(), ops.blob());
      case Ops.UNDEFINE -> definitions.remove(ops.number());
      case Ops.UNDELIVERED -> undeliveredFrom.put(ops.number(), ops.number());
      case Ops.OPENED -> forgetLastProcess();
      default -> throw new MalformedException("op " + op + " is unknown");
    }
  }

  private void place(int op, Segment segment, Block block, OpReader ops) throws IOException {
    long laneId = ops.number();
    long sequence = ops.number();
    int offset = ops.size();
    int length = ops.size();
    int bodyBytes = ops.size();
    int sharers = ops.size();
    if ((long) offset + length > block.messagesLength() || bodyBytes > length || sharers == 0) {
      throw new MalformedException("a message lies outside its block");
    }
    Run run =
        switch (op) {
          case Ops.ENQUEUE -> lane(laneId).durable.tailFor(segment, sequence);
          case Ops.SPILL -> lane(laneId).spilled.tailFor(segment, sequence);
          default -> move(laneId, sequence, segment);
        };
    if (run != null) {
      int inFile = (int) block.messagesOffset() + offset;
      run.append(sequence, inFile, length, bodyBytes, (length + sharers - 1) / sharers);
    }
  }

  private @Nullable Run move(long laneId, long sequence, Segment to) throws IOException {
    Lane lane = lanes.get(laneId);
    if (lane == null) {
      return null;
    }
    Run run = lane.durable.move(sequence, to, index);
    return run != null ? run : lane.spilled.move(sequence, to, index);
  }

  private void remove(long laneId, long from, long count) throws IOException {
    Lane lane = lanes.get(laneId);
    if (lane != null) {
      lane.durable.remove(from, from + count, index);
      lane.spilled.remove(from, from + count, index);
      if (lane.durable.runs().isEmpty() && lane.spilled.runs().isEmpty()) {
        lanes.remove(laneId);
      }
    }
  }

  private void forgetLastProcess() throws IOException {
    undeliveredFrom.clear();
    for (Lane lane : lanes.values()) {
      lane.spilled.remove(0, Long.MAX_VALUE, index);
    }
    lanes.values().removeIf(lane -> lane.durable.runs().isEmpty());
  }

  /** A lane's first messages in the range, in order: at least one if there is any. */
  List<Location> locate(long laneId, long from, long to, long maxBytes) throws IOException {
    Lane lane = lanes.get(laneId);
    if (lane == null) {
      return List.of();
    }
    List<Location> durable = lane.durable.locate(from, to, maxBytes, index);
    List<Location> spilled = lane.spilled.locate(from, to, maxBytes, index);
    if (durable.isEmpty() || spilled.isEmpty()) {
      return spilled.isEmpty() ? durable : spilled;
    }
    // Either list may be cut short, so nothing past the end of the one that ends first is sure.
    long sure = Math.min(lastSequence(durable), lastSequence(spilled));
    List<Location> merged = new ArrayList<>(durable);
    merged.addAll(spilled);
    merged.removeIf(location -> location.sequence() > sure);
    merged.sort(Comparator.comparingLong(Location::sequence));
    return merged;
  }

  private static long lastSequence(List<Location> locations) {
    return locations.get(locations.size() - 1).sequence();
  }
}
