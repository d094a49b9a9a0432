package io.warrenmq.bench.scale;

import io.warrenmq.bench.load.Churn;
import io.warrenmq.bench.load.Control;
import io.warrenmq.bench.load.Endpoint;
import io.warrenmq.bench.load.Flow;
import io.warrenmq.bench.load.Load;
import io.warrenmq.bench.load.Workload;
import io.warrenmq.bench.process.Gauges;
import io.warrenmq.bench.process.WarrenServer;
import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Task;
import io.warrenmq.bench.run.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/**
 * Mixed load in rounds, each with new connections and queues, most of which end without a word.
 * What the broker holds between rounds must be no more in the last third than in the first.
 */
final class Soak {
  private static final int ROUNDS_PER_SAMPLE = 3;
  private static final Timing ROUND = Timing.ofSeconds(0, 3);
  private static final List<String> LOADS =
      List.of(
          "rate=2000",
          "rate=2000 persistent=1 confirm=100 ack=1 queues=20 exchange=topic",
          "rate=200 persistent=1 confirm=100 ack=1 queues=5 exchange=fanout size=4096",
          "rate=500 persistent=1 confirm=100 ack=1 expiry=20",
          "rate=500 persistent=1 transaction=10 ack=1 priorities=3",
          "rate=500 persistent=1 confirm=100 ack=1 consumers=10 prefetch=5 type=quorum",
          "rate=5 persistent=1 confirm=4 ack=1 size=500000",
          "persistent=1 confirm=1000 ack=1 size=1000 backlog=20000");

  private final Endpoint endpoint;
  private final List<Gauge> gauges;

  private record Gauge(
      String name, String unit, double slack, Callable<Double> reading, List<Double> samples) {
    Gauge(String name, String unit, double slack, Callable<Double> reading) {
      this(name, unit, slack, reading, new ArrayList<>());
    }

    Figure figure() {
      int third = Math.max(1, samples.size() / 3);
      double early = Collections.max(samples.subList(0, third));
      double late = Collections.max(samples.subList(samples.size() - third, samples.size()));
      return Figure.of(
              String.format(Locale.ROOT, "growth of %s from %.0f", name, early), late - early, unit)
          .atMost(slack);
    }
  }

  Soak(WarrenServer server) {
    endpoint = server.endpoint();
    Gauges of = new Gauges(server.process());
    gauges =
        List.of(
            new Gauge("heap", "MB", 4, of::heapMegabytes),
            new Gauge("direct memory", "MB", 4, of::directMegabytes),
            new Gauge("threads", "", 2, of::threads),
            new Gauge("file handles", "", 4, of::fileHandles));
  }

  void run(Duration length, Consumer<Figure> figures) throws Exception {
    long startNanos = System.nanoTime();
    do {
      for (int i = 0; i < ROUNDS_PER_SAMPLE; i++) {
        round();
      }
      for (Gauge gauge : gauges) {
        gauge.samples.add(gauge.reading.call());
      }
    } while (System.nanoTime() - startNanos < length.toNanos());
    figures.accept(Figure.of("length", Timing.secondsSince(startNanos), "s"));
    gauges.forEach(gauge -> figures.accept(gauge.figure()));
  }

  private void round() throws Exception {
    List<Task> tasks = new ArrayList<>(List.of(this::churn, this::abandon));
    LOADS.forEach(load -> tasks.add(() -> Load.run(endpoint, Workload.parse(load), ROUND)));
    try (Crew crew = new Crew()) {
      crew.runAll(tasks);
    }
  }

  private void churn() throws Exception {
    try (Control control = new Control(endpoint)) {
      for (int i = 0; i < 100; i++) {
        for (Churn churn : Churn.values()) {
          churn.round(endpoint, control);
        }
        Thread.sleep(20);
      }
    }
  }

  /** Drops a producer and its consumers while messages are under way. */
  private void abandon() throws Exception {
    Flow flow =
        new Flow(
            endpoint, Workload.parse("persistent=1 confirm=1000 ack=100 consumers=3 size=2000"));
    try (Crew crew = new Crew()) {
      flow.consume(crew);
      flow.stream(crew, 10_000);
      crew.await("messages arrived", flow::received, 2_000);
    }
    flow.delete();
  }
}
