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
 * One client on a new queue. Each use returns messages a second, once all have arrived, and can be
 * repeated.
 */
final class Trial {
  static final int WINDOW = 1000;

  private static final long MOST_BACKLOG_BYTES = 500_000_000;

  interface Use {
    double measure(Trial trial, Timing timing) throws Exception;
  }

  private final Crew crew;

  private final Payload payload;
  private final Warren admin;
  private final Queue queue;
  private final Client client;
  private final AtomicLong sent = new AtomicLong();
  private final Arrivals arrivals = new Arrivals();
  private final Semaphore room = new Semaphore(WINDOW);
  private final Semaphore lead = new Semaphore(10 * WINDOW);

  /** Holds the handler while a backlog is built. */
  private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

  private boolean listening;

  /** The crew closes the client, and deletes the queue. */
  Trial(Crew crew, String uri, Client.Maker maker, Payload payload) throws Exception {
    this.crew = crew;
    this.payload = payload;
    String name = "bench-" + UUID.randomUUID();
    queue = Queue.durable(name);
    Exchange exchange = Exchange.direct(name);
    admin = crew.own(Warren.builder(uri).timeout(Duration.ofMinutes(2)).connect());
    admin.admin().declare(Binding.of(queue, exchange, Client.KEY));
    crew.own(() -> {
      admin.admin().delete(queue);
      admin.admin().delete(exchange);
    });
    client = crew.own(maker.make(name, payload));
  }

  double sendAsync(Timing timing) throws Exception {
    return stored(timing.repeat(crew, List.of(this::sendOne)));
  }

  double send(Timing timing, int threads) throws Exception {
    return stored(
        timing.repeat(crew, Collections.<Task>nCopies(threads, () -> client.send(next()))));
  }

  double invoke(Timing timing) throws Exception {
    return stored(
        WINDOW
            * timing.repeat(
                crew,
                List.of(() -> client.sendAll(Stream.generate(this::next).limit(WINDOW).toList()))));
  }

  /** Small backlogs are the warm-up. */
  double drain(Timing timing, int most) throws Exception {
    long count = Math.min(most, MOST_BACKLOG_BYTES / payload.size());
    listenOnce(() ->
        client.listen(arrived -> {
          gate.join();
          arrivals.add(Payload.numberOf(arrived));
        }));
    timing.warmUpWith(crew, () -> drainOnce(count / 5));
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

  double request(Timing timing, int callers) throws Exception {
    listenOnce(client::echo);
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
  double sendAndHandle(Timing timing) throws Exception {
    listenOnce(() ->
        client.listen(arrived -> {
          arrivals.add(Payload.numberOf(arrived));
          lead.release();
        }));
    double rate =
        timing.repeat(
            crew,
            List.of(() -> {
              lead.acquire();
              sendOne();
            }));
    arrivals.verify(crew, sent.get());
    return rate;
  }

  private void listenOnce(Task listen) throws Exception {
    if (!listening) {
      listening = true;
      listen.run();
    }
  }

  private void sendOne() throws InterruptedException {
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
