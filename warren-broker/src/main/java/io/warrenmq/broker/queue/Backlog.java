package io.warrenmq.broker.queue;

import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.store.LaneRead;
import io.warrenmq.broker.store.RecoveredLane;
import io.warrenmq.broker.store.StoredMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A queue's ready messages: a lane for each priority, which of them is next, and how much of them
 * is kept in memory. The queue's lock guards it.
 */
final class Backlog {
  private static final int LARGEST_READ_BYTES = 1 << 20;
  private static final int READ_BYTES_WHEN_TIGHT = 16 << 10;

  /** A quorum queue gives high priority this many turns, and then one to the oldest message. */
  private static final int QUORUM_HIGH_TURNS = 2;

  private final QueueContext context;
  private final long queueId;
  private final boolean quorum;
  private final Tally tally = new Tally();
  private final @Nullable Lane[] byPriority;

  /** Those that have been used, the highest priority first. */
  private final List<Lane> lanes = new ArrayList<>(1);

  private int turn;
  private long returns;
  private boolean loading;

  /** It doubles with each read, so that a look at the head of a cold queue reads little. */
  private int readBytes = 1;

  private int lastReadCount;

  Backlog(QueueContext context, long queueId, QueueSettings settings) {
    this.context = context;
    this.queueId = queueId;
    this.quorum = settings.quorum();
    this.byPriority = new Lane[settings.maxPriority() + 1];
  }

  private long laneId(int priority) {
    return queueId << Byte.SIZE | priority;
  }

  void recover() {
    for (int priority = 0; priority < byPriority.length; priority++) {
      RecoveredLane stored = context.store().recoveredLane(laneId(priority));
      if (stored != null) {
        lane(priority).recover(stored);
      }
    }
  }

  long count() {
    return tally.count;
  }

  long bodyBytes() {
    return tally.bodyBytes;
  }

  long weight() {
    return tally.weight;
  }

  List<Lane> lanes() {
    return lanes;
  }

  Lane lane(int priority) {
    Lane lane = byPriority[priority];
    if (lane == null) {
      lane = new Lane(laneId(priority), context.journal(), tally);
      byPriority[priority] = lane;
      lanes.add(lane);
      lanes.sort((a, b) -> Long.compare(b.id, a.id));
    }
    return lane;
  }

  void add(Entry entry, boolean hasConsumers) {
    Memory memory = context.memory();
    Lane lane = entry.lane;
    // Behind a gap, a message is worth keeping only if consumers are about to close the gap.
    boolean near =
        lane.gapCount() == 0 || (hasConsumers && lane.gapBytes() < 2L * LARGEST_READ_BYTES);
    lane.add(entry, near && tally.weight < memory.queueShare() && !memory.tight());
  }

  /** A classic queue puts a message back in its place, a quorum queue after others put back. */
  void giveBack(Entry entry) {
    entry.lane.giveBack(entry, quorum ? ++returns : entry.sequence);
  }

  /** The lane whose turn it is. There must be a message. */
  Lane next() {
    if (lanes.size() == 1) {
      return lanes.get(0);
    }
    if (quorum) {
      Lane high = lanes.get(0);
      Lane normal = lanes.get(1);
      if (high.hasReturned() || normal.hasReturned()) {
        return high.firstReturnedPlace() < normal.firstReturnedPlace() ? high : normal;
      }
      if (high.isEmpty() || normal.isEmpty()) {
        return high.isEmpty() ? normal : high;
      }
      boolean highIsOlder = high.firstFreshSequence() < normal.firstFreshSequence();
      return turn < QUORUM_HIGH_TURNS || highIsOlder ? high : normal;
    }
    for (Lane lane : lanes) {
      if (!lane.isEmpty()) {
        return lane;
      }
    }
    throw new IllegalStateException("the backlog is empty");
  }

  Entry removeHead(Lane lane) {
    if (!lane.hasReturned()) {
      passTurn();
    }
    return lane.removeHead();
  }

  /** Notes that a fresh message has left, through a lane or past them all. */
  void passTurn() {
    if (quorum) {
      turn = turn == QUORUM_HIGH_TURNS ? 0 : turn + 1;
    }
  }

  /** A quorum queue numbers its two lanes together, so that it can tell whose head is older. */
  long newSequence(Lane lane) {
    if (quorum && lanes.size() > 1) {
      lane.skipTo(Math.max(lanes.get(0).nextSequence(), lanes.get(1).nextSequence()));
    }
    return lane.newSequence();
  }

  void purge() {
    lanes.forEach(Lane::purge);
    turn = 0;
  }

  /** Whether to read on already, so that consumers need not wait when the front runs out. */
  boolean wantsReadAhead(Lane lane) {
    return lane.gapCount() > 0
        && !loading
        && lane.frontCount() <= lastReadCount
        && !context.memory().tight();
  }

  /** The read that the lane needs, or null if one is under way. {@link #loaded} must follow it. */
  @Nullable LaneRead startLoad(Lane lane, BiConsumer<Lane.Range, List<StoredMessage>> onRead) {
    if (loading) {
      return null;
    }
    loading = true;
    Lane.Range range = lane.wanted();
    int bytes = readBytes;
    readBytes = Math.clamp(bytes * 2L, 1024, LARGEST_READ_BYTES);
    return new LaneRead(
        lane.id,
        range.from(),
        range.to(),
        lane.lastSpillBatch,
        () ->
            Math.min(
                bytes,
                context.memory().tight()
                    ? READ_BYTES_WHEN_TIGHT
                    : context.memory().queueShare() / 8),
        messages -> onRead.accept(range, messages));
  }

  void loaded(Lane lane, Lane.Range range, List<StoredMessage> messages, Queue queue) {
    lane.loaded(range, messages, queue);
    lastReadCount = messages.size();
    loading = false;
  }

  void shed() {
    lanes.forEach(Lane::shed);
    readBytes = 1;
    lastReadCount = -1;
  }
}
