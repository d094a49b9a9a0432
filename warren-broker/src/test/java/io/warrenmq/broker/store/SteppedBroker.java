package io.warrenmq.broker.store;

import io.warrenmq.broker.auth.Access;
import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.auth.User;
import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueContext;
import io.warrenmq.broker.queue.Timers;
import io.warrenmq.broker.routing.Session;
import io.warrenmq.broker.routing.VirtualHost;
import io.warrenmq.broker.routing.VirtualHosts;
import io.warrenmq.broker.store.Model.Kind;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/** The real store, virtual hosts and queues, without sockets and all on the caller's thread. */
final class SteppedBroker {
  private static final int MOST_STEPS = 20_000;
  private static final long STEP_NANOS = 11_000_000;

  final Alarms alarms = new Alarms();
  final Memory memory;
  final Store store;
  final Journal journal;
  final VirtualHosts hosts;
  final VirtualHost host;

  /** Runs after each step of the keeper, which is where queues change on their own. */
  Runnable afterKeeper = () -> {};

  /** So far ahead that the real time at which the store was made has no effect on a replay. */
  private long nowNanos = System.nanoTime() + 1_000_000_000_000L;

  SteppedBroker(Disk disk, StoreSettings settings, long memoryBudget) throws IOException {
    memory = new Memory(memoryBudget, alarms);
    store = new Store(disk, settings, alarms);
    journal = store.journal();
    Timers timers = new Timers(InstantSource.fixed(Instant.EPOCH), (_, _) -> {});
    hosts = new VirtualHosts(new QueueContext(store, memory, timers));
    host = hosts.find(VirtualHosts.DEFAULT);
  }

  /** Stores a user for it. */
  Session newSession() {
    Users users = new Users(store.definitions());
    users.put("tester", new PasswordHash(PasswordHash.SHA_256, ""), List.of());
    users.permit("tester", VirtualHosts.DEFAULT, Permission.ALL);
    User user = Objects.requireNonNull(users.find("tester"));
    return new Session(host, new Access(users, user));
  }

  void passTime(long nanos) {
    nowNanos += nanos;
  }

  boolean stepWriter() {
    return store.stepWriter(nowNanos);
  }

  boolean stepKeeper() {
    boolean more = store.stepKeeper(nowNanos);
    afterKeeper.run();
    return more;
  }

  /**
   * Lets the writer work only while the keeper cannot, so that as much as can be stays unsynced.
   */
  void runUntil(String what, BooleanSupplier done) {
    for (int step = 0; !done.getAsBoolean(); step++) {
      if (step == MOST_STEPS) {
        throw new AssertionError("waited in vain for " + what + "; alarms: " + alarms.reason());
      }
      if (!stepKeeper() || step % 16 == 15) {
        passTime(STEP_NANOS);
        stepWriter();
      }
    }
  }

  void sync() {
    long batch = journal.latestBatch();
    runUntil("a sync", () -> journal.syncedBatch() >= batch);
  }

  /** After a few ticks the store takes itself for idle, and tidies up. */
  void idle(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      passTime(600_000_000);
      stepWriter();
      stepKeeper();
    }
  }

  /** Null if the queue is empty. */
  Entry get(Queue queue, boolean noAck) {
    Queue.Got[] got = {null};
    boolean[] retry = {true};
    runUntil(
        "a message of " + queue,
        () -> {
          if (retry[0]) {
            retry[0] = false;
            got[0] = queue.get(noAck, () -> retry[0] = true);
          }
          return got[0] != null;
        });
    return got[0].entry();
  }

  /** Empties the queue. */
  List<Message> drain(Queue queue) {
    List<Message> messages = new ArrayList<>();
    for (Entry entry = get(queue, true); entry != null; entry = get(queue, true)) {
      messages.add(entry.send());
    }
    return messages;
  }

  /** Empties every queue, checks that each message is whole, and returns what there was. */
  Model.Stored takeAll() {
    Map<Kind, List<Integer>> queues = new TreeMap<>();
    Map<Integer, Integer> returns = new TreeMap<>();
    host.queues().forEach(queue -> queues.put(Kind.valueOf(queue.name()), new ArrayList<>()));
    queues.forEach((kind, numbers) -> {
      Queue queue = host.findQueue(kind.name());
      long count = queue.stats().ready();
      for (Message message : drain(queue)) {
        numbers.add(Numbered.numberOf(message));
        if (Numbered.returnsOf(message) > 0) {
          returns.put(Numbered.numberOf(message), Numbered.returnsOf(message));
        }
      }
      Workload.expect("the count after a crash", count, (long) numbers.size());
    });
    Workload.expect("alarms after a crash", failures(), Map.of());
    Set<Kind> bound = new TreeSet<>();
    host.bindings().forEach(to -> bound.add(Kind.valueOf(to.destination().name())));
    return new Model.Stored(queues, bound, returns);
  }

  /** The alarms that tell of a failure, as against a lack of room. */
  Map<Alarms.Cause, String> failures() {
    Map<Alarms.Cause, String> raised = alarms.raised();
    raised.remove(Alarms.Cause.MEMORY);
    raised.remove(Alarms.Cause.DISK_SPACE);
    return raised;
  }

  void stop() {
    hosts.beginStopping();
    store.stopReading();
    hosts.finishStopping();
    store.close();
  }
}
