package io.warrenmq.rocketmq;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Destination;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.ReturnedMessage;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.spi.Outgoing;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends to one topic in rounds. What arrives during a round is batched into the next, so no timer
 * delays a message and none overtakes another with its key. Thread-safe: whoever sets {@code busy}
 * runs the rounds until nothing waits.
 */
final class TopicSender {
  private static final Logger LOG = LoggerFactory.getLogger(TopicSender.class);
  private static final long VIEW_NANOS = SECONDS.toNanos(5);
  private static final long RETRY_MILLIS = 100;
  private static final int MOST_SHIPMENTS = 64;

  /** Where the topic is and who reads it, as it was no earlier than {@code askedNanos}. */
  private record View(
      long askedNanos, boolean exists, List<Part> parts, @Nullable List<Filter> readers) {
    boolean leavesUnrouted(Outgoing outgoing) {
      String tag = outgoing.destination().routingKey();
      return outgoing.mandatory()
          && (readers == null || readers.stream().noneMatch(filter -> filter.takes(tag)));
    }
  }

  private final Wire wire;
  private final Groups groups;
  private final String topic;
  private final boolean queue;
  private final Deque<Parcel> waiting = new ConcurrentLinkedDeque<>();
  private final AtomicBoolean busy = new AtomicBoolean();
  private volatile @Nullable View view;
  private volatile long changedNanos = System.nanoTime();
  private int turn = ThreadLocalRandom.current().nextInt(1024);

  TopicSender(Groups groups, Destination destination) {
    this.wire = groups.wire();
    this.groups = groups;
    this.topic = Names.topic(destination);
    this.queue = destination.isQueue();
  }

  void add(Parcel parcel) {
    waiting.add(parcel);
    if (!busy.get() && busy.compareAndSet(false, true)) {
      run();
    }
  }

  boolean isIdle() {
    return !busy.get();
  }

  /** The topology has changed. */
  void forget() {
    changedNanos = System.nanoTime();
  }

  private void run() {
    do {
      while (!waiting.isEmpty()) {
        View now = view;
        List<Shipment> round = now == null || isOld(now) ? null : take(now);
        if (round == null) {
          wire.soon(this::look);
          return;
        }
        if (!send(round)) {
          return;
        }
      }
      busy.set(false);
    } while (!waiting.isEmpty() && busy.compareAndSet(false, true));
  }

  private boolean isOld(View seen) {
    return seen.askedNanos - changedNanos < 0 || System.nanoTime() - seen.askedNanos > VIEW_NANOS;
  }

  /** Null if the view is too old to say that the first parcel cannot go. */
  private @Nullable List<Shipment> take(View now) {
    List<Shipment> round = new ArrayList<>();
    Map<Part, Shipment> keyed = new HashMap<>();
    Shipment spread = null;
    for (Parcel parcel;
        round.size() < MOST_SHIPMENTS && (parcel = waiting.peek()) != null;
        waiting.poll()) {
      Outgoing outgoing = parcel.outgoing;
      String key = outgoing.orderKey();
      if (!now.exists || now.leavesUnrouted(outgoing)) {
        if (now.askedNanos - parcel.madeNanos < 0 || (now.exists && now.readers == null)) {
          return round.isEmpty() ? null : round;
        }
        refuse(outgoing, now);
      } else if (!outgoing.markSent()) {
        LOG.trace("A send has ended before its turn");
      } else if (key != null) {
        Part part = now.parts.get(Math.abs(key.hashCode() % now.parts.size()));
        if (!keyed.computeIfAbsent(part, _ -> open(part, round)).offer(parcel)) {
          break;
        }
      } else if (spread == null || !spread.offer(parcel)) {
        spread = open(now.parts.get(Math.floorMod(turn++, now.parts.size())), round);
        spread.offer(parcel);
      }
    }
    return round;
  }

  private static Shipment open(Part part, List<Shipment> round) {
    Shipment shipment = new Shipment(part);
    round.add(shipment);
    return shipment;
  }

  private void refuse(Outgoing outgoing, View now) {
    Destination to = outgoing.destination();
    if (!now.exists && !queue) {
      outgoing.failed(
          new RefusedException("There is no exchange '" + to.exchange() + "' on RocketMQ", null));
    } else if (outgoing.mandatory()) {
      outgoing.failed(
          new UnroutableException(
              new ReturnedMessage(
                  outgoing.message(), 312, "NO_ROUTE", to.exchange(), to.routingKey())));
    } else {
      outgoing.confirmed(null);
    }
  }

  /** Returns whether the round is over already; if not, its end goes on. */
  @SuppressWarnings("FutureReturnValueIgnored") // A shipment's future never fails.
  private boolean send(List<Shipment> round) {
    if (wire.isIoThread() && round.stream().anyMatch(Shipment::isOneWay)) {
      // A one-way send can wait for a connection or for room, which only this thread provides.
      wire.soon(() -> {
        if (send(round)) {
          run();
        }
      });
      return false;
    }
    List<CompletableFuture<Boolean>> ends =
        round.stream().map(shipment -> shipment.send(wire)).toList();
    CompletableFuture<?> over = CompletableFuture.allOf(ends.toArray(CompletableFuture<?>[]::new));
    if (over.isDone()) {
      return end(round, ends);
    }
    over.thenRun(() -> {
      if (end(round, ends)) {
        run();
      }
    });
    return false;
  }

  /** Returns whether the next round can start at once. */
  private boolean end(List<Shipment> round, List<CompletableFuture<Boolean>> ends) {
    boolean settled = true;
    for (int i = round.size() - 1; i >= 0; i--) {
      List<Parcel> parcels = round.get(i).parcels;
      if (!ends.get(i).join()) {
        settled = false;
        for (int j = parcels.size() - 1; j >= 0; j--) {
          waiting.addFirst(parcels.get(j));
        }
      }
    }
    if (!settled) {
      wire.after(RETRY_MILLIS, this::look);
    }
    return settled;
  }

  private void look() {
    waiting.removeIf(parcel -> parcel.outgoing.isDone());
    try {
      view = waiting.isEmpty() ? null : ask();
    } catch (TopologyException refusal) {
      for (Parcel parcel; (parcel = waiting.poll()) != null; ) {
        parcel.outgoing.failed(
            new RefusedException(
                refusal.getMessage() + ". A send that is not mandatory needs to know less",
                refusal));
      }
    } catch (RuntimeException outage) {
      LOG.debug("Cannot look up {}", topic, outage);
      View last = view;
      // The brokers may be fine while the name servers are away, but only a good view stays.
      if (last == null || !last.exists || !isOld(last)) {
        wire.after(RETRY_MILLIS, this::look);
        return;
      }
      view = new View(System.nanoTime(), true, last.parts, last.readers);
    }
    run();
  }

  private View ask() {
    long now = System.nanoTime();
    Cluster.Route route = groups.cluster().route(topic).orElse(null);
    if (route == null) {
      return new View(now, false, List.of(), null);
    } else if (route.writable().isEmpty()) {
      throw new ConnectionException("No master takes messages for " + topic, null);
    } else if (queue || waiting.stream().noneMatch(parcel -> parcel.outgoing.mandatory())) {
      return new View(now, true, route.writable(), queue ? List.of(Filter.ALL) : null);
    }
    List<Filter> readers = new ArrayList<>();
    for (String group : groups.readersOf(topic, route)) {
      Map<String, Filter> filters = groups.filters(group);
      // What another client's group takes is not known.
      Optional.ofNullable(filters.isEmpty() ? Filter.ALL : filters.get(topic))
          .ifPresent(readers::add);
    }
    View seen = new View(now, true, route.writable(), readers);
    if (waiting.stream().anyMatch(parcel -> seen.leavesUnrouted(parcel.outgoing))) {
      // A broker knows readers by their offsets, of which a crash loses the newest.
      groups
          .all()
          .values()
          .forEach(config ->
              Optional.ofNullable(Groups.filtersOf(Groups.bindingsIn(config)).get(topic))
                  .ifPresent(readers::add));
    }
    return seen;
  }
}
