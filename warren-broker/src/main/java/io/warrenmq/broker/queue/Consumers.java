package io.warrenmq.broker.queue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whose turn it is among a queue's consumers. The queue's lock guards it. */
final class Consumers {
  /** Those of one priority that may have room. One found without any waits outside until it has. */
  private record Turns(long priority, ArrayDeque<Consumer> waiting) {}

  private final boolean singleActive;
  private final boolean quorum;
  private final Set<Consumer> all = new LinkedHashSet<>(2);

  /** The highest priority first. */
  private final List<Turns> turns = new ArrayList<>(1);

  private @Nullable Consumer active;
  private boolean handoverDue;
  private boolean usedAny;
  private @Nullable Consumer firstToWake;
  private @Nullable Consumer lastToWake;

  Consumers(QueueSettings settings) {
    this.singleActive = settings.singleActiveConsumer();
    this.quorum = settings.quorum();
  }

  Collection<Consumer> all() {
    return all;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  boolean everHadOne() {
    return usedAny;
  }

  boolean isActive(Consumer consumer) {
    return !singleActive || consumer == active;
  }

  /** Whether exclusive use stands in the way. A quorum queue ignores it. */
  boolean excludes(Consumer newcomer) {
    if (quorum) {
      return false;
    }
    if (newcomer.options().exclusive()) {
      return singleActive || !all.isEmpty();
    }
    return !all.isEmpty() && all.iterator().next().options().exclusive();
  }

  void add(Consumer consumer) {
    usedAny = true;
    consumer.subscribed = true;
    all.add(consumer);
    if (singleActive && active == null) {
      active = consumer;
    }
    handoverDue |= quorum && active != null && consumer.priority > active.priority;
    offerTurn(consumer);
  }

  void remove(Consumer consumer) {
    consumer.subscribed = false;
    all.remove(consumer);
    leaveTurns(consumer);
    if (consumer == active) {
      activateNext();
    }
  }

  private void leaveTurns(Consumer consumer) {
    consumer.inTurn = false;
    turns.removeIf(level ->
        level.priority == consumer.priority
            && level.waiting.remove(consumer)
            && level.waiting.isEmpty());
  }

  private void activateNext() {
    handoverDue = false;
    Consumer best = null;
    for (Consumer candidate : all) {
      if (best == null || candidate.priority > best.priority) {
        best = candidate;
      }
    }
    active = best;
    if (best != null) {
      offerTurn(best);
    }
  }

  void resume(Consumer consumer) {
    consumer.awaitsChannel = false;
    offerTurn(consumer);
  }

  /** Lets a consumer that may have room again wait for a turn. */
  void offerTurn(Consumer consumer) {
    if (consumer.inTurn
        || consumer.awaitsChannel
        || !consumer.subscribed
        || !isActive(consumer)
        || consumer.losesTurn()) {
      return;
    }
    consumer.inTurn = true;
    int at = 0;
    while (at < turns.size() && turns.get(at).priority > consumer.priority) {
      at++;
    }
    if (at == turns.size() || turns.get(at).priority != consumer.priority) {
      turns.add(at, new Turns(consumer.priority, new ArrayDeque<>(2)));
    }
    turns.get(at).waiting.add(consumer);
  }

  /** Those whose first is next, or null if no consumer has room. */
  private @Nullable ArrayDeque<Consumer> nextInTurn() {
    if (handoverDue && active != null) {
      // One of a higher priority takes over, but only once the order of messages is safe.
      if (active.unacked > 0) {
        return null;
      }
      leaveTurns(active);
      activateNext();
    }
    for (int level = 0; level < turns.size(); level++) {
      ArrayDeque<Consumer> waiting = turns.get(level).waiting;
      for (Consumer first = waiting.peek(); first != null; first = waiting.peek()) {
        if (first.hasRoom()) {
          return waiting;
        }
        waiting.remove().inTurn = false;
        first.awaitsChannel = first.channelIsFull();
      }
    }
    return null;
  }

  boolean anyHasRoom() {
    return nextInTurn() != null;
  }

  /** Sets the message aside for the consumer whose turn it is. Returns false if none has room. */
  boolean offer(Entry entry) {
    for (ArrayDeque<Consumer> waiting = nextInTurn(); waiting != null; waiting = nextInTurn()) {
      Consumer consumer = waiting.element();
      boolean shares = consumer.sharesPrefetch();
      if (!shares || consumer.shared.tryUse()) {
        if (waiting.size() > 1) {
          waiting.add(waiting.remove());
        }
        entry.consumer = consumer;
        entry.usesSharedPrefetch = shares;
        if (consumer.setAside(entry)) {
          wakeLater(consumer);
        }
        if (consumer.losesTurn()) {
          waiting.removeLast().inTurn = false;
        }
        return true;
      }
    }
    return false;
  }

  /** Gives a settled delivery's room back to its consumer. */
  void settled(Entry entry) {
    Consumer consumer = entry.consumer;
    if (consumer != null) {
      entry.consumer = null;
      consumer.unacked--;
      if (entry.usesSharedPrefetch) {
        entry.usesSharedPrefetch = false;
        consumer.shared.release();
      }
      offerTurn(consumer);
    }
  }

  private void wakeLater(Consumer consumer) {
    consumer.nextToWake = null;
    if (lastToWake == null) {
      firstToWake = consumer;
    } else {
      lastToWake.nextToWake = consumer;
    }
    lastToWake = consumer;
  }

  /** The first of those to wake once the lock is released. */
  @Nullable Consumer takeToWake() {
    Consumer first = firstToWake;
    firstToWake = null;
    lastToWake = null;
    return first;
  }

  /** Without the lock: a consumer cannot join another such list before it has been woken. */
  static void wake(@Nullable Consumer first) {
    for (Consumer consumer = first; consumer != null; ) {
      Consumer next = consumer.nextToWake;
      consumer.nextToWake = null;
      consumer.sink.ready();
      consumer = next;
    }
  }
}
