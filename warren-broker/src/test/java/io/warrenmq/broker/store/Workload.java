package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.queue.Consumer;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.queue.Publication;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.queue.QueueStats;
import io.warrenmq.broker.queue.SharedPrefetch;
import io.warrenmq.broker.routing.Binding;
import io.warrenmq.broker.routing.Session;
import io.warrenmq.broker.store.Model.Item;
import io.warrenmq.broker.store.Model.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Does at random what clients do, to one life of a broker and to the model alike, and holds every
 * delivery and count against the model.
 */
final class Workload {
  private static final String FANOUT = "amq.fanout";
  private static final List<Kind> BINDABLE =
      List.of(Kind.PLAIN, Kind.PRIORITY, Kind.QUORUM, Kind.TRANSIENT);

  private record Delivery(Entry entry, Item item, boolean unloaded) {}

  private static final class Wakeup implements Consumer.Sink {
    boolean due;

    @Override
    public void ready() {
      due = true;
    }

    @Override
    public void cancelled() {}
  }

  private final SteppedBroker broker;
  private final Session session;
  private final Model model;
  private final History history;
  private final Coverage coverage;
  private final SplittableRandom random;
  private final List<Delivery> unacknowledged = new ArrayList<>();

  /** Dead letters that may have to be read from disk first, and so leave their queues later. */
  private final ArrayDeque<Item> dying = new ArrayDeque<>();

  private long deadLetters;

  Workload(
      SteppedBroker broker, Model model, History history, Coverage coverage, SplittableRandom r) {
    this.broker = broker;
    this.session = broker.newSession();
    this.model = model;
    this.history = history;
    this.coverage = coverage;
    this.random = r;
    CrashSimulation.awaitCap(broker);
    deadLetters = deadLettersSoFar();
    broker.afterKeeper = this::noticeDeaths;
    List.of(Kind.REJECTED, Kind.OVERFLOWED).forEach(this::declare);
    List.of(Kind.values()).forEach(this::declare);
  }

  void act() {
    Kind kind = pick(List.of(Kind.values()));
    int choice = random.nextInt(100);
    if (choice < 30) {
      publishOne();
    } else if (kind == Kind.STALLED && random.nextInt(8) > 0) {
      broker.stepKeeper();
    } else if (choice < 44) {
      get(kind);
    } else if (choice < 54) {
      consume(kind);
    } else if (choice < 76) {
      for (int left = random.nextInt(4); left >= 0 && !unacknowledged.isEmpty(); left--) {
        settleOne(pick(List.of(Outcome.ACK, Outcome.ACK, Outcome.REQUEUE, Outcome.REJECT)));
      }
    } else if (choice < 83) {
      transact();
    } else if (choice < 86) {
      purge(kind);
    } else if (choice < 88) {
      redeclare(kind);
    } else if (choice < 93) {
      toggleBinding(pick(BINDABLE));
    } else if (choice < 97) {
      queue(kind).shed();
    } else {
      broker.hosts.shed();
    }
    checkCounts();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Queue queue(Kind kind) {
    return session.queue(kind.name());
  }

  /** The client is told of the change once the batch is synced, as on a real channel. */
  private void answerAfter(long batch) {
    broker.journal.whenSynced(batch, history.confirmation(model));
  }

  private void answerDeclaration(Kind kind) {
    if (kind != Kind.TRANSIENT) {
      answerAfter(broker.store.definitions().latestBatch());
    }
  }

  private void declare(Kind kind) {
    FieldTable arguments = FieldTable.from(kind.arguments);
    session.declare(
        new QueueDeclaration(kind.name(), kind != Kind.TRANSIENT, false, false, arguments));
    if (model.queues.putIfAbsent(kind, new ArrayList<>()) == null) {
      answerDeclaration(kind);
    }
  }

  private void redeclare(Kind kind) {
    if (kind != Kind.REJECTED && kind != Kind.OVERFLOWED) {
      long count = session.deleteQueue(kind.name(), false, false);
      expect(kind + " deleted", count, (long) model.ready(kind).size());
      coverage.count("deleted queue");
      model.queues.remove(kind);
      model.bound.remove(kind);
      answerDeclaration(kind);
      if (random.nextBoolean()) {
        broker.stepWriter();
      }
      declare(kind);
    }
  }

  private void toggleBinding(Kind kind) {
    Binding to = new Binding(FANOUT, Binding.Destination.queue(kind.name()), "", FieldTable.EMPTY);
    if (model.bound.add(kind)) {
      session.bind(to);
    } else {
      model.bound.remove(kind);
      session.unbind(to);
    }
    answerDeclaration(kind);
  }

  private void purge(Kind kind) {
    long count = broker.journal.atomically(queue(kind)::purge);
    expect(kind + " purged", count, (long) model.ready(kind).size());
    model.queues.get(kind).removeIf(item -> item.ready);
    coverage.count("purge");
    answerAfter(broker.journal.latestBatch());
  }

  private void publishOne() {
    int choice = random.nextInt(10);
    publishAndConfirm(choice == 0 ? Kind.STALLED : choice < 3 ? Kind.CAPPED : bindableOrAll());
  }

  private Kind bindableOrAll() {
    return random.nextInt(3) == 0 ? null : pick(BINDABLE);
  }

  private void publishAndConfirm(Kind kind) {
    Publication publication = new Publication(broker.journal);
    boolean durable = publish(kind, publication);
    dropOverflow();
    if (durable && random.nextInt(4) > 0) {
      answerAfter(publication.batch());
    }
    awaitDeaths();
  }

  /** To one queue or, for null, to all that are bound. Returns whether any keeps it durably. */
  private boolean publish(Kind kind, Publication publication) {
    int number = history.newNumber();
    boolean persistent = random.nextInt(4) > 0;
    Address to = kind == null ? Address.of(FANOUT, "") : Address.of("", kind.name());
    Message message = Numbered.message(number, to, persistent, Model.priorityOf(number));
    publication.publish(message, session.route(message).queues());
    boolean durable = false;
    for (Kind target : kind == null ? model.bound : List.of(kind)) {
      durable |= model.add(target, number, persistent).persistent && target != Kind.TRANSIENT;
    }
    if (kind == null && durable && model.bound.size() > 1) {
      coverage.count("fan-out");
    }
    return durable;
  }

  private void transact() {
    broker.journal.beginGroup();
    for (int left = random.nextInt(4); left >= 0; left--) {
      publish(bindableOrAll(), new Publication(broker.journal));
      if (!unacknowledged.isEmpty()) {
        Delivery delivery = unacknowledged.remove(0);
        // Such a dead letter is read first, and follows its transaction in a later batch.
        settle(delivery, delivery.unloaded || random.nextBoolean() ? Outcome.ACK : Outcome.REJECT);
      }
    }
    broker.journal.endGroup();
    coverage.count("transaction");
    bury();
    answerAfter(broker.journal.latestBatch());
  }

  private void get(Kind kind) {
    boolean noAck = random.nextBoolean();
    if (random.nextInt(4) > 0) {
      Entry entry = broker.get(queue(kind), noAck);
      expect(kind + " is empty", entry == null, model.ready(kind).isEmpty());
      received(kind, entry, noAck);
    } else {
      // The read that this may start is still under way during what follows.
      Queue.Got got = queue(kind).get(noAck, () -> {});
      received(kind, got == null ? null : got.entry(), noAck);
    }
  }

  private void consume(Kind kind) {
    Queue queue = queue(kind);
    Wakeup wakeup = new Wakeup();
    int prefetch = 1 + random.nextInt(6);
    Consumer.Options options = new Consumer.Options("", false, false, prefetch, FieldTable.EMPTY);
    Consumer consumer = new Consumer(queue, options, new SharedPrefetch(), wakeup);
    queue.subscribe(consumer);
    if (BINDABLE.contains(kind) && model.ready(kind).isEmpty()) {
      publishAndConfirm(kind);
    }
    for (int left = Math.min(prefetch, model.ready(kind).size()); left > 0; ) {
      broker.runUntil("a delivery from " + queue, () -> wakeup.due);
      wakeup.due = false;
      for (Entry entry : queue.take(consumer, new ArrayList<>())) {
        received(kind, entry, false);
        left--;
      }
    }
    queue.release(List.of(consumer), List.of());
  }

  private void received(Kind kind, Entry entry, boolean noAck) {
    if (entry == null) {
      return;
    }
    Item item = model.ready(kind).getFirst();
    long heapBefore = broker.memory.used();
    Message sent = entry.send();
    expect("the next of " + kind, Numbered.numberOf(sent), item.number);
    expect("the delivery count of " + item.key(), Numbered.returnsOf(sent), item.returns);
    if (item.redelivered != null) {
      expect(item.key() + " is redelivered", entry.redelivered(), item.redelivered);
    }
    item.ready = false;
    item.redelivered = true;
    history.delivered.add(item.key());
    if (noAck) {
      model.remove(item);
      history.record(model);
    } else {
      unacknowledged.add(new Delivery(entry, item, broker.memory.used() < heapBefore));
    }
  }

  private void settleOne(Outcome outcome) {
    int index = random.nextBoolean() ? 0 : random.nextInt(unacknowledged.size());
    settle(unacknowledged.remove(index), outcome);
    dropOverflow();
    awaitDeaths();
  }

  private void settle(Delivery delivery, Outcome outcome) {
    outcome.settle(List.of(delivery.entry));
    Item item = delivery.item;
    if (!model.holds(item)) {
      return;
    }
    coverage.count(outcome + (delivery.unloaded ? " of an unloaded message" : ""));
    if (outcome == Outcome.REQUEUE) {
      model.requeue(item);
    } else if (outcome == Outcome.REJECT && item.queue.deadLetterTarget() != null) {
      dying.add(item);
    } else {
      model.remove(item);
    }
  }

  void settleAll(Outcome outcome) {
    while (!unacknowledged.isEmpty()) {
      settleOne(outcome);
    }
  }

  /** Takes all that is left, which must leave no memory in use. */
  void drain() {
    settleAll(Outcome.ACK);
    for (Kind kind : Kind.values()) {
      while (!model.queues.get(kind).isEmpty()) {
        get(kind);
        settleAll(Outcome.ACK);
      }
    }
    checkCounts();
    expect("memory in use", broker.memory.used(), 0L);
  }

  private void dropOverflow() {
    List<Item> capped = model.ready(Kind.CAPPED);
    if (capped.size() > Model.CAP) {
      dying.add(capped.getFirst());
      coverage.count("overflow");
    }
    bury();
  }

  private long deadLettersSoFar() {
    Queue rejected = broker.host.findQueue(Kind.REJECTED.name());
    Queue overflowed = broker.host.findQueue(Kind.OVERFLOWED.name());
    return (rejected == null ? 0 : rejected.stats().published())
        + (overflowed == null ? 0 : overflowed.stats().published());
  }

  private void bury() {
    for (long sent = deadLettersSoFar(); deadLetters < sent; deadLetters++) {
      model.kill(dying.remove());
    }
  }

  private void noticeDeaths() {
    if (!dying.isEmpty()) {
      bury();
      history.record(model);
    }
  }

  private void awaitDeaths() {
    history.record(model);
    broker.runUntil("a dead letter", dying::isEmpty);
  }

  private void checkCounts() {
    for (Kind kind : Kind.values()) {
      QueueStats stats = queue(kind).stats();
      List<Item> items = model.queues.get(kind);
      long ready = items.stream().filter(item -> item.ready).count();
      expect("ready in " + kind, stats.ready(), ready);
      expect("unacknowledged in " + kind, stats.unacknowledged(), items.size() - ready);
      if (items.isEmpty()) {
        expect("memory of the empty " + kind, stats.heapBytes(), 0L);
      }
    }
  }

  static void expect(String what, Object actual, Object expected) {
    if (!Objects.equals(actual, expected)) {
      throw new AssertionError(what + ": expected " + expected + " but was " + actual);
    }
  }
}
