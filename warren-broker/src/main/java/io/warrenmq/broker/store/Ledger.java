package io.warrenmq.broker.store;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the synced log amounts to: the definitions, and where each lane's messages lie. Recovery and
 * the running store build it in the same way, by applying each block's ops. One thread.
 */
final class Ledger {
  /**
   * Durable and spilled messages share a lane's sequence numbers, but are written apart.
   *
   * @param returns by sequence number, of the messages for which they are counted
   */
  record Lane(RunList durable, RunList spilled, NavigableMap<Long, Integer> returns) {}

  final TreeMap<Long, byte[]> definitions = new TreeMap<>();
  final TreeMap<Long, Segment> segments = new TreeMap<>();
  final Map<Long, Lane> lanes = new HashMap<>();

  /** By lane; known only between a clean stop and the next start. */
  final Map<Long, Long> undeliveredFrom = new HashMap<>();

  final IndexFiles index;

  /** See {@link FileHeader#salt}. */
  long salt;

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
      lane = new Lane(new RunList(id, true), new RunList(id, false), new TreeMap<>());
      lanes.put(id, lane);
    }
    return lane;
  }

  /** A checkpoint lists runs by segment. */
  void sortRuns() {
    for (Lane lane : lanes.values()) {
      lane.durable.runs().sort(Comparator.comparingLong(run -> run.lastSequence));
    }
  }

  /** Applies a block's ops. After a failure the reader stands at the op that has yet to apply. */
  void apply(Segment segment, Block block, OpReader ops) throws IOException {
    try {
      while (ops.hasMore()) {
        int op = ops.nextOp();
        activity += op == Ops.MOVE ? 0 : 1;
        switch (op) {
          case Ops.ENQUEUE, Ops.SPILL, Ops.MOVE -> place(op, segment, block, ops);
          case Ops.REMOVE -> remove(ops);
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
      case Ops.DEFINE -> definitions.put(ops.number(), Definition.checked(ops.blob()));
      case Ops.UNDEFINE -> definitions.remove(ops.number());
      case Ops.UNDELIVERED -> undeliveredFrom.put(ops.number(), ops.number());
      case Ops.RETURNED -> countReturns(ops.number(), ops.number(), ops.size());
      case Ops.OPENED -> forgetLastProcess();
      default -> throw new MalformedException("op " + op + " is unknown");
    }
  }

  private void countReturns(long laneId, long sequence, int returns) {
    Lane lane = lanes.get(laneId);
    if (lane != null) {
      lane.returns.put(sequence, returns);
    }
  }

  private void place(int op, Segment segment, Block block, OpReader ops) throws IOException {
    Placement at = Placement.read(ops, block);
    Run run =
        switch (op) {
          case Ops.ENQUEUE -> lane(at.lane()).durable.tailFor(segment, at.sequence());
          case Ops.SPILL -> lane(at.lane()).spilled.tailFor(segment, at.sequence());
          default -> move(at.lane(), at.sequence(), segment);
        };
    if (run != null) {
      run.append(at.sequence(), at.offset(), at.length(), at.bodyBytes(), at.diskBytes());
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

  private void remove(OpReader ops) throws IOException {
    long laneId = ops.number();
    long from = ops.number();
    long to = ops.numberAfter(from);
    Lane lane = lanes.get(laneId);
    if (lane != null) {
      lane.durable.remove(from, to, index);
      lane.spilled.remove(from, to, index);
      if (!lane.returns.isEmpty()) {
        lane.returns.subMap(from, to).clear();
      }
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
    return Stream.concat(durable.stream(), spilled.stream())
        .filter(location -> location.sequence() <= sure)
        .sorted(Comparator.comparingLong(Location::sequence))
        .toList();
  }

  private static long lastSequence(List<Location> locations) {
    return locations.getLast().sequence();
  }
}
