package io.warrenmq.bench.client;

import io.warrenmq.bench.run.Arrivals;
import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Task;
import io.warrenmq.bench.run.Timing;
import io.warrenmq.client.Binding;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One use of one client, on a new queue. Each use returns messages a second, once all have arrived.
 */
final class Trial {
  static final int WINDOW = 1000;

  private static final long MOST_BACKLOG_BYTES = 1_000_000_000;

  interface Use {
    double measure(Trial trial) throws Exception;
  }

  record Rates(double ours, double theirs) {}

  private final Crew crew;
  private final Timing timing;
  private final Payload payload;
  private final Warren admin;
  private final Queue queue;
  private final Client client;
  private final AtomicLong sent = new AtomicLong();
  private final Arrivals arrivals = new Arrivals();

  /** Holds the handler while a backlog is built. */
  private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

  private Trial(
      Crew crew, Timing timing, Payload payload, Warren admin, Queue queue, Client client) {
    this.crew = crew;
    this.timing = timing;
    this.payload = payload;
    this.admin = admin;
    this.queue = queue;
    this.client = client;
  }

  static double run(String uri, Client.Maker maker, Payload payload, Timing timing, Use use)
      throws Exception {
    String name = "bench-" + UUID.randomUUID();
    Queue queue = Queue.durable(name);
    Exchange exchange = Exchange.direct(name);
    try (Warren admin = Warren.builder(uri).timeout(Duration.ofMinutes(2)).connect()) {
      admin.admin().declare(Binding.of(queue, exchange, Client.KEY));
      try (Crew crew = new Crew()) {
        return use.measure(
            new Trial(crew, timing, payload, admin, queue, crew.own(maker.make(name, payload))));
      } finally {
        admin.admin().delete(queue);
        admin.admin().delete(exchange);
      }
    }
  }

  /** Each client's better run of two, in turns, so that neither alone pays for a JIT compiler. */
  static Rates inTurns(
      String uri, Client.Maker ours, Client.Maker theirs, Payload payload, Timing timing, Use use)
      throws Exception {
    double ourBest = 0;
    double theirBest = 0;
    for (int turn = 0; turn < 2; turn++) {
      ourBest = Math.max(ourBest, run(uri, ours, payload, timing, use));
      theirBest = Math.max(theirBest, run(uri, theirs, payload, timing, use));
    }
    return new Rates(ourBest, theirBest);
  }

  double sendAsync() throws Exception {
    Semaphore room = new Semaphore(WINDOW);
    return stored(timing.repeat(crew, List.of(() -> sendOne(room))));
  }

  double send(int threads) throws Exception {
    return stored(
        timing.repeat(crew, Collections.<Task>nCopies(threads, () -> client.send(next()))));
  }

  double invoke() throws Exception {
    return stored(
        WINDOW
            * timing.repeat(
                crew,
                List.of(() -> client.sendAll(Stream.generate(this::next).limit(WINDOW).toList()))));
  }

  /** Small backlogs are the warm-up. */
  double drain(int most) throws Exception {
    long count = Math.min(most, MOST_BACKLOG_BYTES / payload.size());
    client.listen(arrived -> {
      gate.join();
      arrivals.add(Payload.numberOf(arrived));
    });
    timing.warmUpWith(crew, () -> drainOnce(count / 20));
    double rate = drainOnce(count);
    arrivals.verify(crew, sent.get());
    return rate;
  }

  private double drainOnce(long count) throws InterruptedException {
    Destination destination = new Destination(queue.name(), Client.KEY);
    gate = new CompletableFuture<>();
    try {
      admin
          .template()
          .invoke(scoped -> {
            LongStream.range(0, count).forEach(_ -> scoped.convertAndSend(destination, next()));
            return true;
          });
    } finally {
      gate.complete(true);
    }
    long startNanos = System.nanoTime();
    crew.await("messages arrived", arrivals::count, sent.get());
    return count / Timing.secondsSince(startNanos);
  }

  double request(int callers) throws Exception {
    client.echo();
    return timing.repeat(
        crew,
        Collections.<Task>nCopies(
            callers,
            () -> {
              Object request = next();
              if (Payload.numberOf(client.request(request)) != Payload.numberOf(request)) {
                throw new IllegalStateException("another caller's reply");
              }
            }));
  }

  /** Counts at the handler, with the sender never far ahead of it. */
  double sendAndHandle() throws Exception {
    Semaphore room = new Semaphore(WINDOW);
    Semaphore lead = new Semaphore(10 * WINDOW);
    client.listen(arrived -> {
      arrivals.add(Payload.numberOf(arrived));
      lead.release();
    });
    double rate =
        timing.repeat(
            crew,
            List.of(() -> {
              lead.acquire();
              sendOne(room);
            }));
    arrivals.verify(crew, sent.get());
    return rate;
  }

  private void sendOne(Semaphore room) throws InterruptedException {
    room.acquire();
    client.sendAsync(
        next(),
        failure -> {
          if (failure != null) {
            crew.fail(failure);
          }
          room.release();
        });
  }

  private Object next() {
    return payload.of(sent.getAndIncrement());
  }

  private double stored(double rate) throws InterruptedException {
    crew.await(
        "messages stored", () -> admin.admin().info(queue).orElseThrow().messages(), sent.get());
    return rate;
  }
}
