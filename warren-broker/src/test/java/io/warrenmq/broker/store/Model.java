package io.warrenmq.broker.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the queues should hold, in plain lists. It knows nothing of logs, batches or memory. */
final class Model {
  static final int CAP = 4;
  static final int MAX_PRIORITY = 2;

  /** The queues of a workload. Each has the name of its kind. */
  enum Kind {
    /** What it rejects goes to {@link #REJECTED}. */
    PLAIN(Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "REJECTED")),
    PRIORITY(Map.of("x-max-priority", MAX_PRIORITY)),
    QUORUM(Map.of("x-queue-type", "quorum", "x-delivery-limit", -1)),
    /** What it has no room for goes to {@link #OVERFLOWED}. */
    CAPPED(
        Map.of(
            "x-max-length", CAP,
            "x-dead-letter-exchange", "",
            "x-dead-letter-routing-key", "OVERFLOWED")),
    /** Seldom consumed, so that its messages are left behind in sparse segments. */
    STALLED(Map.of()),
    TRANSIENT(Map.of()),
    REJECTED(Map.of()),
    OVERFLOWED(Map.of());

    @SuppressWarnings("ImmutableEnumChecker") // From Map.of.
    final Map<String, Object> arguments;

    Kind(Map<String, Object> arguments) {
      this.arguments = arguments;
    }

    Kind deadLetterTarget() {
      return this == PLAIN ? REJECTED : this == CAPPED ? OVERFLOWED : null;
    }
  }

  /** A message in one queue. */
  static final class Item {
    final Kind queue;
    final int number;
    final boolean persistent;
    final int priority;
    long place;
    boolean ready = true;
    int returns;

    /** What its next delivery must say, or null if either would be right. */
    Boolean redelivered = false;

    Item(Kind queue, int number, boolean persistent, int priority, long place) {
      this.queue = queue;
      this.number = number;
      this.persistent = persistent;
      this.priority = priority;
      this.place = place;
    }

    String key() {
      return queue + "/" + number;
    }
  }

  /**
   * What a start finds: each durable queue's messages in order, which are bound, and by number how
   * often those of the quorum queue were given back.
   */
  record Stored(Map<Kind, List<Integer>> queues, Set<Kind> bound, Map<Integer, Integer> returns) {}

  /** In the order of arrival, unacknowledged ones too. */
  final Map<Kind, List<Item>> queues = new TreeMap<>();

  final Set<Kind> bound = new TreeSet<>();
  private long places;

  Model() {}

  Model(Stored stored) {
    bound.addAll(stored.bound);
    stored.queues.forEach((kind, numbers) -> {
      queues.put(kind, new ArrayList<>());
      numbers.forEach(number -> add(kind, number, true).redelivered = null);
    });
    for (Item item : queues.getOrDefault(Kind.QUORUM, List.of())) {
      item.returns = stored.returns.getOrDefault(item.number, 0);
    }
  }

  static int priorityOf(int number) {
    return Integer.bitCount(number) % (MAX_PRIORITY + 2);
  }

  Item add(Kind kind, int number, boolean persistent) {
    int priority = kind == Kind.PRIORITY ? Math.min(priorityOf(number), MAX_PRIORITY) : 0;
    Item item = new Item(kind, number, persistent || kind == Kind.QUORUM, priority, ++places);
    queues.get(kind).add(item);
    return item;
  }

  /** In the order of delivery. */
  List<Item> ready(Kind kind) {
    return queues.get(kind).stream()
        .filter(item -> item.ready)
        .sorted(
            Comparator.<Item>comparingInt(item -> -item.priority)
                .thenComparingLong(item -> item.place))
        .toList();
  }

  /** Whether its queue is still the one that it was delivered from. */
  boolean holds(Item item) {
    return queues.getOrDefault(item.queue, List.of()).contains(item);
  }

  void remove(Item item) {
    if (holds(item)) {
      queues.get(item.queue).remove(item);
    }
  }

  void requeue(Item item) {
    item.ready = true;
    if (item.queue == Kind.QUORUM) {
      item.place = Long.MIN_VALUE + ++places;
      item.returns++;
    }
  }

  void kill(Item item) {
    remove(item);
    if (item.queue.deadLetterTarget() != null) {
      add(item.queue.deadLetterTarget(), item.number, item.persistent);
    }
  }

  /** What a start would find if all so far were durable. */
  Stored stored() {
    Map<Kind, List<Integer>> kept = new TreeMap<>();
    queues.forEach((kind, items) -> {
      List<Integer> numbers = new ArrayList<>();
      for (int priority = MAX_PRIORITY; priority >= 0; priority--) {
        for (Item item : items) {
          if (item.persistent && item.priority == priority) {
            numbers.add(item.number);
          }
        }
      }
      kept.put(kind, numbers);
    });
    // What was unacknowledged is ready again, and counts against the cap.
    for (List<Integer> capped = kept.getOrDefault(Kind.CAPPED, List.of()); capped.size() > CAP; ) {
      kept.get(Kind.OVERFLOWED).add(capped.removeFirst());
    }
    Set<Kind> keptBound = new TreeSet<>(bound);
    kept.remove(Kind.TRANSIENT);
    keptBound.remove(Kind.TRANSIENT);
    Map<Integer, Integer> returns = new TreeMap<>();
    for (Item item : queues.getOrDefault(Kind.QUORUM, List.of())) {
      if (item.returns > 0) {
        returns.put(item.number, item.returns);
      }
    }
    return new Stored(kept, keptBound, returns);
  }
}
