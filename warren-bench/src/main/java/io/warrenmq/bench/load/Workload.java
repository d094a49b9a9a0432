package io.warrenmq.bench.load;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a load does, written as {@code key=value} pairs. Immutable. */
public final class Workload {
  private final Map<String, String> given;
  private final Map<String, String> known = new TreeMap<>();

  /** The bytes of a body. */
  public final int size;

  /** How many producers there are, each with an exchange, queues and consumers of its own. */
  final int pairs;

  final int queues;

  /** A fanout exchange reaches all of a pair's queues; direct, topic and headers reach one. */
  final String exchange;

  final String queueType;
  final boolean persistent;

  /** How many messages a producer may have unconfirmed; 0 for no confirms. */
  final int confirm;

  /** How many messages a producer commits at once; 0 for no transactions. */
  final int transaction;

  /** Every how many deliveries are acknowledged; 0 for automatic acknowledgement. */
  final int ack;

  final int prefetch;

  /** How many connections compete for a pair's queues. */
  final int consumers;

  /** Whether the consumer polls with basic.get. */
  final boolean get;

  /** How many priorities the messages take turns at. */
  final int priorities;

  /** The milliseconds after which each message is dead-lettered to its queue; 0 for none. */
  final int expiry;

  /** The messages a second of each producer; 0 for flat out. */
  public final int rate;

  /** How many messages each producer sends before any is consumed; 0 for a steady flow. */
  public final int backlog;

  /** How many deliveries a producer may be ahead of its consumers in a steady flow. */
  final int ahead;

  public final boolean tls;

  private Workload(Map<String, String> given) {
    this.given = given;
    size = number("size", 100, Messages.STAMP_BYTES);
    pairs = number("pairs", 1, 1);
    queues = number("queues", 1, 1);
    exchange = text("exchange", "direct");
    queueType = text("type", "classic");
    persistent = number("persistent", 0, 0) > 0;
    confirm = number("confirm", 0, 0);
    transaction = number("transaction", 0, 0);
    ack = number("ack", 0, 0);
    prefetch = number("prefetch", 1000, 0);
    consumers = number("consumers", 1, 1);
    get = number("get", 0, 0) > 0;
    priorities = number("priorities", 1, 1);
    expiry = number("expiry", 0, 0);
    rate = number("rate", 0, 0);
    backlog = number("backlog", 0, 0);
    ahead = number("ahead", Math.min(20_000, (32 << 20) / size), 0);
    tls = number("tls", 0, 0) > 0;
    if (!known.keySet().containsAll(given.keySet())) {
      throw new IllegalArgumentException(
          "the keys of a load are " + known.keySet() + ", not " + given.keySet());
    }
    if ((get && queues > 1) || (consumers > 1 && copies() > 1)) {
      throw new IllegalArgumentException(
          "get needs a single queue, and consumers a single copy of a message");
    }
  }

  /** Reads pairs that are separated by spaces. */
  public static Workload parse(String pairs) {
    return new Workload(
        Pattern.compile(" +")
            .splitAsStream(pairs)
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
  }

  public Workload with(Map<String, ?> changes) {
    Map<String, String> all = new TreeMap<>(given);
    changes.forEach((key, value) -> all.put(key, value.toString()));
    return new Workload(all);
  }

  /** How many queues each message reaches. */
  int copies() {
    return exchange.equals("fanout") ? queues : 1;
  }

  private String text(String key, String otherwise) {
    String value = given.getOrDefault(key, otherwise);
    known.put(key, value);
    return value;
  }

  private int number(String key, int otherwise, int least) {
    int value = Integer.parseInt(text(key, Integer.toString(otherwise)));
    if (value < least) {
      throw new IllegalArgumentException(key + " must be at least " + least + ", not " + value);
    }
    return value;
  }
}
