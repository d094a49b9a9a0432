package io.warrenmq.broker.store;

import static io.warrenmq.broker.store.Workload.expect;

import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.store.Model.Kind;
import io.warrenmq.broker.store.SimulatedDisk.Call;
import io.warrenmq.broker.store.SimulatedDisk.Fate;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * Several lives of a broker on one simulated disk, all decided by a seed. Before every call that
 * changes the disk, another broker starts on what a power cut would leave, and must hold what the
 * {@link History} allows. A life ends with a clean stop, a power cut or a kill, and the next goes
 * on from there; now and then the disk fails for a while.
 */
final class CrashSimulation {
  private static final int LIVES = 6;
  private static final int MOST_IDLE_ROUNDS = 30;
  private static final long AMPLE_MEMORY = 1 << 20;

  /** Where the next life begins. */
  private record Crash(SimulatedDisk disk, History history) {}

  private final long seed;
  private final Coverage coverage;
  private final BooleanSupplier skipSync;
  private final SplittableRandom random;
  private final StoreSettings settings;
  private final long memoryBudget;

  private SimulatedDisk disk = new SimulatedDisk();
  private History history = new History();
  private Model model = new Model();
  private Crash crash;
  private int callsUntilCrash;
  private int failingCalls;
  private boolean diskFailed;
  private boolean recovering;

  /** {@code skipSync} is asked at each sync whether to leave it out. */
  CrashSimulation(long seed, Coverage coverage, BooleanSupplier skipSync) {
    this.seed = seed;
    this.coverage = coverage;
    this.skipSync = skipSync;
    this.random = new SplittableRandom(seed);
    this.settings = new StoreSettings(1024 << random.nextInt(3), 512 << random.nextInt(4), 1000);
    this.memoryBudget = 1000L << random.nextInt(6);
  }

  void run() {
    try {
      history.record(model);
      for (int life = 1; life < LIVES || crash != null; life++) {
        live(life < LIVES);
      }
      lastLife();
    } catch (IOException | RuntimeException | AssertionError failure) {
      throw new AssertionError("with seed " + seed + ": " + failure, failure);
    }
  }

  private void live(boolean mayCrash) throws IOException {
    boolean soon = random.nextInt(4) == 0;
    callsUntilCrash = mayCrash && random.nextInt(4) > 0 ? random.nextInt(soon ? 25 : 250) : -1;
    SteppedBroker broker = start();
    Workload workload = new Workload(broker, model, history, coverage, random);
    for (int left = 60 + random.nextInt(160); left > 0 && crash == null; left--) {
      workload.act();
      letStoreWork(broker);
    }
    countOps();
    failingCalls = 0;
    if (crash == null) {
      workload.settleAll(Outcome.REQUEUE);
      broker.stop();
      history.confirmation(model).run();
      expect("open files", disk.openFiles(), 0);
      coverage.count("clean stop");
      Model before = model;
      model = new Model(before.stored());
      before.queues.values().stream().flatMap(List::stream).forEach(this::keepRedelivered);
    }
  }

  private void keepRedelivered(Model.Item before) {
    for (Model.Item item : model.queues.getOrDefault(before.queue, List.of())) {
      if (item.number == before.number) {
        item.redelivered = before.redelivered;
      }
    }
  }

  private void lastLife() throws IOException {
    callsUntilCrash = -1;
    SteppedBroker broker = start();
    Workload workload = new Workload(broker, model, history, coverage, random);
    comeToRest(broker);
    workload.drain();
    comeToRest(broker);
    // Two checkpoints with the definitions are left, and a segment that is all but empty.
    long allowed = 2L * disk.content(FileNames.CHECKPOINT).length + 200;
    if (disk.usedBytes() > allowed || disk.list().size() > 3) {
      throw new AssertionError(disk.usedBytes() + " bytes are not given back: " + disk.list());
    }
  }

  /** Compaction must come to an end, whatever the queues hold. */
  private void comeToRest(SteppedBroker broker) {
    for (int round = 0; round < MOST_IDLE_ROUNDS; round++) {
      long calls = coverage.crashPoints();
      broker.idle(8);
      if (coverage.crashPoints() == calls) {
        expect("alarms", broker.failures(), Map.of());
        return;
      }
    }
    throw new AssertionError("an idle broker does not stop writing");
  }

  private SteppedBroker start() throws IOException {
    if (crash != null) {
      disk = crash.disk;
      history = crash.history;
      crash = null;
      model = new Model(checkedState(disk.copy()));
      model.queues.values().stream()
          .flatMap(List::stream)
          .filter(item -> history.delivered.contains(item.key()))
          .forEach(item -> item.redelivered = true);
    }
    diskFailed = false;
    disk.freeBytes = 1L << 40;
    disk.watcher = this::before;
    recovering = true;
    // What a killed process left unsynced may yet be lost, but not once the broker has started.
    Runnable started = history.confirmation(model);
    SteppedBroker broker = new SteppedBroker(disk, settings, memoryBudget);
    started.run();
    recovering = false;
    return broker;
  }

  private void letStoreWork(SteppedBroker broker) {
    switch (random.nextInt(200)) {
      case 0 -> broker.idle(8);
      case 1 -> {
        failingCalls = 1 + random.nextInt(30);
        // A process is most likely to be killed while its disk fails.
        callsUntilCrash = Math.min(callsUntilCrash, random.nextInt(40));
      }
      case 2 -> disk.freeBytes = random.nextBoolean() ? 0 : 1L << 40;
      default -> {}
    }
    broker.passTime(random.nextInt(8) == 0 ? 100_000_000 : 1_000_000);
    for (int steps = random.nextInt(3); steps > 0; steps--) {
      if (random.nextBoolean()) {
        broker.stepWriter();
      } else {
        broker.stepKeeper();
      }
    }
    if (!diskFailed) {
      expect("alarms", broker.failures(), Map.of());
    }
  }

  private Fate before(Call call, String name) {
    if (call == Call.READ) {
      if (!recovering) {
        coverage.count(FileNames.isSegment(name) ? "cold read" : "index read");
      }
    } else if (crash == null) {
      crashPoint(call, name);
    }
    if (failingCalls > 0) {
      failingCalls--;
      if (random.nextBoolean()) {
        diskFailed = true;
        coverage.count("failed " + call);
        return Fate.FAILS;
      }
    }
    boolean sync = call == Call.SYNC || call == Call.SYNC_DIRECTORY;
    return sync && skipSync.getAsBoolean() ? Fate.SKIPPED : Fate.DONE;
  }

  private void crashPoint(Call call, String name) {
    coverage.count(Coverage.CRASH_POINT);
    if (recovering) {
      coverage.count("crash point in recovery");
    }
    if (call == Call.RENAME && name.equals(FileNames.NEXT_SEGMENT)) {
      coverage.count("segment reuse");
    } else if (call == Call.RENAME && name.equals(FileNames.CHECKPOINT)) {
      coverage.count("checkpoint");
    }
    checkedState(disk.afterPowerCut(random));
    // Most is at stake just before a sync of the directory, and such calls are few.
    boolean early = call == Call.SYNC_DIRECTORY && callsUntilCrash > 0 && callsUntilCrash < 25;
    if (callsUntilCrash-- == 0 || early) {
      boolean kill = random.nextBoolean();
      coverage.count(kill ? "kill" : "power cut");
      crash = new Crash(kill ? disk.copy() : disk.afterPowerCut(random), history.copy());
    }
  }

  /** Starts a broker on the image, and takes from it all that it has. */
  private Model.Stored checkedState(SimulatedDisk image) {
    SteppedBroker broker;
    try {
      broker = new SteppedBroker(image, settings, AMPLE_MEMORY);
    } catch (IOException | RuntimeException refusal) {
      // An error, since the store would take an exception for a failure of the disk.
      throw new AssertionError("no start after a crash: " + refusal, refusal);
    }
    awaitCap(broker);
    Model.Stored found = broker.takeAll();
    if (!history.allowed().contains(found)) {
      throw new AssertionError("a crash left " + found + "\nand not one of " + history.allowed());
    }
    return found;
  }

  /** Lets the capped queue drop what came back to it at the start. */
  static void awaitCap(SteppedBroker broker) {
    Queue capped = broker.host.findQueue(Kind.CAPPED.name());
    broker.runUntil("the cap", () -> capped == null || capped.stats().ready() <= Model.CAP);
  }

  private void countOps() throws IOException {
    Set<Integer> ops = LoggedOps.on(disk.copy());
    if (ops.contains(Ops.SPILL)) {
      coverage.count("spill");
    }
    if (ops.contains(Ops.MOVE)) {
      coverage.count("compaction");
    }
  }
}
