package io.warrenmq.broker;

import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.capacity.Allowance;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.connection.AmqpServer;
import io.warrenmq.broker.connection.EventLoops;
import io.warrenmq.broker.connection.Services;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.queue.QueueContext;
import io.warrenmq.broker.queue.Timers;
import io.warrenmq.broker.routing.VirtualHosts;
import io.warrenmq.broker.store.Disk;
import io.warrenmq.broker.store.Store;
import io.warrenmq.broker.store.StoreSettings;
import java.io.IOException;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The running parts of a broker: how they are put together, and in which order they stop. */
final class Node implements AutoCloseable {
  private static final long SHED_PAUSE_MILLIS = 50;
  private static final long SYNC_TIMEOUT_SECONDS = 30;

  final Services services;
  final Timers timers;
  final AmqpServer server;
  private final EventLoops loops;

  Node(Disk disk, StoreSettings storeSettings, Limits limits, InstantSource clock, int loopCount)
      throws IOException {
    Alarms alarms = new Alarms();
    // The rest is for the batch that is being written and the one that is being gathered.
    Memory memory = new Memory(limits.memoryBudget() - 2 * storeSettings.backlogBytes(), alarms);
    Store store = new Store(disk, storeSettings, alarms);
    loops = new EventLoops(loopCount);
    try {
      timers = new Timers(clock, loops::runLater);
      VirtualHosts hosts = new VirtualHosts(new QueueContext(store, memory, timers));
      services =
          new Services(
              limits,
              clock,
              alarms,
              memory,
              new Allowance(limits.arrivingBytes(), memory),
              new Allowance(limits.transactionBytes(), memory),
              store,
              new Users(store.definitions()),
              hosts);
      server = new AmqpServer(services, loops);
    } catch (RuntimeException failure) {
      loops.close();
      store.close();
      throw failure;
    }
    memory.onTight(() -> loops.runLater(this::shed, 0));
    store.start();
  }

  private void shed() {
    Memory memory = services.memory();
    try {
      services.hosts().shed();
    } finally {
      loops.runLater(memory::doneShedding, SHED_PAUSE_MILLIS);
    }
  }

  /** Returns once every change so far is durable. Not for an event loop. */
  void awaitSync() {
    CompletableFuture<Boolean> synced = new CompletableFuture<>();
    services.journal().whenSynced(services.journal().latestBatch(), () -> synced.complete(true));
    await(synced, "the change is not durable yet");
  }

  /** Makes a change that the store keeps whole or not at all, and waits until it is durable. */
  void change(Runnable change) {
    try {
      services.journal().inGroup(change);
    } catch (AmqpException refusal) {
      throw new BrokerException(refusal);
    }
    awaitSync();
  }

  /** Waits for the disk. Not for an event loop. */
  void await(CompletableFuture<?> done, String otherwise) {
    try {
      done.get(SYNC_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new BrokerException("interrupted, and " + otherwise, interrupted);
    } catch (ExecutionException | TimeoutException late) {
      throw new BrokerException(otherwise + ": " + services.alarms().reason(), late);
    }
  }

  @Override
  public void close() {
    services.hosts().beginStopping();
    try {
      server.shutDown();
    } finally {
      loops.close();
      services.store().stopReading();
      services.hosts().finishStopping();
      services.store().close();
    }
  }
}
