package io.warrenmq.bench.load;

import io.warrenmq.bench.run.Arrivals;
import io.warrenmq.bench.run.Crew;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One producer and its consumers around an exchange and queues of their own. Its steps are for one
 * thread, and it may change crews when the broker restarts; its counts are for any thread.
 */
public final class Flow {
  private final Endpoint endpoint;
  private final Workload load;
  private final Topology topology;
  private final Latencies latencies;
  private final Arrivals arrivals = new Arrivals();
  private final List<Receiver> receivers = new CopyOnWriteArrayList<>();
  private volatile @Nullable Producer producer;
  private volatile boolean published;

  /** Declares the exchange and the queues. */
  public Flow(Endpoint endpoint, Workload load) throws IOException {
    this(endpoint, load, new Latencies());
  }

  Flow(Endpoint endpoint, Workload load, Latencies latencies) throws IOException {
    this.endpoint = endpoint;
    this.load = load;
    this.latencies = latencies;
    this.topology = new Topology(load, "load." + UUID.randomUUID());
    Control control = new Control(endpoint);
    topology.declare(control);
    control.signOff();
  }

  /** The name of its first queue. */
  public String queue() {
    return topology.queue(0);
  }

  /** Starts to send messages, whether or not they are consumed. */
  public void fill(Crew crew, long count) throws IOException {
    publish(crew, count, () -> Long.MAX_VALUE);
  }

  /** Starts to send messages, keeping only so far ahead of the consumers. */
  public void stream(Crew crew, long count) throws IOException {
    long needed = 2L * load.ack * load.consumers + (load.transaction + 1L) * load.copies();
    long ahead = Math.max(needed, load.ahead);
    publish(crew, count, () -> (received() + ahead) / load.copies());
  }

  /** Starts to send messages, each once {@code allowed} has passed its number. */
  public void publish(Crew crew, long count, LongSupplier allowed) throws IOException {
    Producer started = new Producer(crew, endpoint, topology);
    producer = started;
    crew.start(() -> {
      started.publish(count, allowed);
      published = true;
    });
  }

  public void consume(Crew crew) throws IOException {
    for (int i = 0; i < load.consumers; i++) {
      Wire wire = crew.own(Wire.large(endpoint));
      Receiver receiver = new Receiver(wire, topology, arrivals, latencies, this::wakeProducer);
      receivers.add(receiver);
      crew.start(receiver::run);
    }
  }

  private void wakeProducer() {
    Producer waiting = producer;
    // With competing consumers or a set pace, the producer's own naps are soon enough.
    if (waiting != null && load.rate == 0 && load.consumers == 1) {
      waiting.wake();
    }
  }

  public void stop() {
    producer().stop();
  }

  public long sent() {
    return producer().sent();
  }

  public long received() {
    return load.consumers > 1 ? arrivals.count() : receivers.getFirst().received();
  }

  /** Waits until the producer has ended and has all its confirms. */
  public void awaitPublished(Crew crew) throws InterruptedException {
    while (!published) {
      long next = sent() + 1;
      crew.await("messages were sent", () -> published ? next : sent(), next);
    }
    crew.await("messages were confirmed", producer()::settled, sent());
  }

  /** Waits until every message has arrived. */
  public void awaitDrained(Crew crew) throws InterruptedException {
    awaitPublished(crew);
    crew.await("messages arrived", this::received, sent() * load.copies());
    if (load.consumers > 1) {
      arrivals.verify(crew, sent());
    }
  }

  /** Deletes the exchange and the queues. */
  public void delete() throws IOException {
    Control control = new Control(endpoint);
    topology.delete(control);
    control.signOff();
  }

  private Producer producer() {
    return Objects.requireNonNull(producer, "nothing was published");
  }
}
