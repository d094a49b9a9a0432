package io.warrenmq.rocketmq;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.warrenmq.client.spi.Subscriber;
import io.warrenmq.client.spi.Subscription;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A member of a consumer group: it takes its share of the parts, and gives up what is another's.
 */
final class RocketSubscription implements Subscription {
  private static final long BALANCE_MILLIS = 2000;
  private static final long HANDOVER_MILLIS = 100;

  /** A dead holder's lock lasts a minute, which only an ordered listener has to sit out. */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(3);

  private final Wire wire;
  private final Presence presence;
  private final GroupReader reader;
  private final boolean ordered;
  private final Subscriber subscriber;
  private final Flow flow;
  private final Map<Part, Cursor> cursors = new ConcurrentHashMap<>();
  private final AtomicBoolean due = new AtomicBoolean();

  // Guarded by this, which is held while brokers are called.
  private final Map<Part, Long> wantedSinceNanos = new HashMap<>();
  private long turn;
  private boolean paused;
  private boolean closed;

  RocketSubscription(
      Wire wire,
      Presence presence,
      GroupReader reader,
      int prefetch,
      boolean ordered,
      Subscriber subscriber) {
    this.wire = wire;
    this.presence = presence;
    this.reader = reader;
    this.ordered = ordered;
    this.subscriber = subscriber;
    flow = new Flow(wire, reader, prefetch, subscriber, this::balanceSoon);
  }

  @Override
  public synchronized void pause() {
    paused = true;
    cursors.values().forEach(flow::stop);
    presence.leave(reader.group, this);
    balance();
  }

  @Override
  public synchronized void resume() {
    paused = false;
    presence.join(reader.group, this);
    balance();
  }

  @Override
  public synchronized void close() {
    closed = true;
    cursors.values().forEach(flow::stop);
    try {
      giveUp(List.copyOf(cursors.values()));
    } finally {
      presence.leave(reader.group, this);
    }
  }

  void balanceSoon() {
    if (due.compareAndSet(false, true)) {
      wire.soon(this::balanceOrLose);
    }
  }

  /** The offset up to which this has handed out a part's messages, if it reads that part. */
  Optional<Long> handedOut(Part part) {
    return Optional.ofNullable(cursors.get(part)).map(cursor -> cursor.next() - cursor.ready());
  }

  private synchronized void balanceOrLose() {
    due.set(false);
    try {
      if (!closed) {
        balance();
      }
    } catch (RuntimeException failure) {
      subscriber.lost(String.valueOf(failure.getMessage()));
    }
  }

  private void balance() {
    if (!paused) {
      reader.ownRoute();
    }
    Map<Part, Filter> share = paused ? Map.of() : shareOf(reader.parts());
    Set<Part> claimed = new HashSet<>(share.keySet());
    claimed.addAll(cursors.keySet());
    Set<Part> locked = reader.locks.take(claimed);
    List<Cursor> leaving =
        cursors.values().stream()
            .filter(cursor ->
                !share.containsKey(cursor.part) || (ordered && !locked.contains(cursor.part)))
            .toList();
    leaving.forEach(flow::stop);
    List<Cursor> idle = leaving.stream().filter(cursor -> !cursor.isInUse()).toList();
    giveUp(idle);
    wantedSinceNanos.keySet().retainAll(share.keySet());
    share.forEach((part, filter) -> take(part, filter, locked.contains(part)));
    long thisTurn = ++turn;
    boolean handingOver =
        idle.size() < leaving.size() || !cursors.keySet().containsAll(share.keySet());
    wire.after(handingOver ? HANDOVER_MILLIS : BALANCE_MILLIS, () -> balanceIfStill(thisTurn));
  }

  private synchronized void balanceIfStill(long lastTurn) {
    if (turn == lastTurn) {
      balanceOrLose();
    }
  }

  private void take(Part part, Filter filter, boolean locked) {
    long waitedNanos =
        System.nanoTime() - wantedSinceNanos.computeIfAbsent(part, _ -> System.nanoTime());
    if (locked || (!ordered && (waitedNanos > PATIENCE_NANOS || cursors.containsKey(part)))) {
      Cursor cursor = cursors.computeIfAbsent(part, reader::open);
      flow.read(cursor, filter);
      cursor.save(reader.offsets);
    }
  }

  private void giveUp(List<Cursor> idle) {
    idle.forEach(cursor -> reader.finish(cursor, ordered));
    List<Part> parts = idle.stream().map(cursor -> cursor.part).toList();
    parts.forEach(cursors::remove);
    reader.locks.release(parts);
  }

  /**
   * Every member deals the same parts to the same members, and then among its own subscriptions.
   */
  private Map<Part, Filter> shareOf(Map<Part, Filter> parts) {
    List<String> members = presence.members(reader.group);
    List<RocketSubscription> local = presence.local(reader.group);
    Map<Part, Filter> share = new HashMap<>();
    int index = 0;
    for (Map.Entry<Part, Filter> part : parts.entrySet()) {
      if (!members.isEmpty()
          && members.get(index % members.size()).equals(wire.clientId)
          && local.get(index / members.size() % local.size()) == this) {
        share.put(part.getKey(), part.getValue());
      }
      index++;
    }
    return share;
  }
}
