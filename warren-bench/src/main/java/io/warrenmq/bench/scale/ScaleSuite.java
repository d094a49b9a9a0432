package io.warrenmq.bench.scale;

import io.warrenmq.bench.load.Control;
import io.warrenmq.bench.load.Flow;
import io.warrenmq.bench.load.Workload;
import io.warrenmq.bench.process.Gauges;
import io.warrenmq.bench.process.WarrenServer;
import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.bench.run.Timing;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Each row has a new broker with 256 MB of heap and as much direct memory. */
public final class ScaleSuite {
  private static final List<String> SMALL_JVM =
      List.of(
          "-Xmx256m",
          "-XX:MaxDirectMemorySize=256m",
          "-XX:+ExitOnOutOfMemoryError",
          Gauges.TRACKING);

  private final Settings settings;

  public ScaleSuite(Settings settings) {
    this.settings = settings;
  }

  public List<Row> rows() {
    return List.of(
        row("deep-queue", this::deepQueue),
        row("transient-queue", this::transientQueue),
        row("topology", this::topology),
        row("stalled-queue", this::stalledQueue));
  }

  public List<Row> soakRows() {
    Duration length = Duration.ofSeconds(settings.sized(600));
    return List.of(row("mixed-load", (server, figures) -> new Soak(server).run(length, figures)));
  }

  private interface Trial {
    void run(WarrenServer server, Consumer<Figure> figures) throws Exception;
  }

  private Row row(String name, Trial trial) {
    return new Row(
        name,
        figures -> {
          try (WarrenServer server = new WarrenServer(settings, SMALL_JVM)) {
            trial.run(server, figure -> figures.accept(figure.named(name + ": " + figure.name())));
          }
        });
  }

  private void topology(WarrenServer server, Consumer<Figure> figures) throws Exception {
    try (WarrenServer empty = new WarrenServer(settings, SMALL_JVM)) {
      new LargeTopology(server, empty, settings).run(figures);
    }
  }

  private void deepQueue(WarrenServer server, Consumer<Figure> figures) throws Exception {
    int count = settings.sized(10_000_000);
    Flow flow = new Flow(server.endpoint(), Workload.parse("persistent=1 confirm=1000 ack=1"));
    fill(server, flow, count, figures);
    for (boolean crash : new boolean[] {true, false}) {
      server.restart(crash);
      double answerSeconds = Timing.seconds(() -> expectDepth(server, flow, count));
      String name = crash ? "restart after a kill" : "restart after a stop";
      figures.accept(Figure.of(name, server.startSeconds() + answerSeconds, "s").atMost(3));
    }
    figures.accept(Figure.rate("drain", count / drain(flow)));
  }

  private void transientQueue(WarrenServer server, Consumer<Figure> figures) throws Exception {
    int count = settings.sized(1_000_000);
    Flow flow = new Flow(server.endpoint(), Workload.parse("size=1024 confirm=1000 ack=1"));
    fill(server, flow, count, figures);
    figures.accept(Figure.rate("drain", count / drain(flow)));
  }

  private static void fill(WarrenServer server, Flow flow, int count, Consumer<Figure> figures)
      throws Exception {
    try (Crew crew = new Crew()) {
      long startNanos = System.nanoTime();
      flow.fill(crew, count);
      flow.awaitPublished(crew);
      figures.accept(
          Figure.rate(
              String.format(Locale.ROOT, "fill with %,d", count),
              count / Timing.secondsSince(startNanos)));
    }
    figures.accept(Figure.of("heap when full", new Gauges(server.process()).heapMegabytes(), "MB"));
  }

  private static double drain(Flow flow) throws Exception {
    try (Crew crew = new Crew()) {
      return Timing.seconds(() -> {
        flow.consume(crew);
        flow.awaitDrained(crew);
      });
    }
  }

  private static void expectDepth(WarrenServer server, Flow flow, int count) throws IOException {
    try (Control control = new Control(server.endpoint())) {
      int depth = control.depth(flow.queue());
      if (depth != count) {
        throw new IOException("the queue holds " + depth + " of " + count + " messages");
      }
    }
  }

  /** Only the stalled queue's bodies count as live data, which makes the limit a little strict. */
  private void stalledQueue(WarrenServer server, Consumer<Figure> figures) throws Exception {
    int count = settings.sized(10_000_000);
    Workload load = Workload.parse("persistent=1 confirm=1000 ack=1 size=1000");
    Flow busy = new Flow(server.endpoint(), load.with(Map.of("queues", 4)));
    Flow stalled = new Flow(server.endpoint(), load);
    AtomicLong worstExcess = new AtomicLong();
    try (Crew crew = new Crew()) {
      long startNanos = System.nanoTime();
      busy.consume(crew);
      busy.stream(crew, count);
      stalled.publish(crew, count / 1000, () -> busy.sent() / 1000);
      crew.start(() -> {
        while (true) {
          long excess = bytesUnder(server.data().toFile()) - 2 * stalled.sent() * load.size;
          worstExcess.accumulateAndGet(excess, Math::max);
          Thread.sleep(20);
        }
      });
      busy.awaitDrained(crew);
      stalled.awaitPublished(crew);
      figures.accept(
          Figure.rate(
              String.format(Locale.ROOT, "%,d pass it", count),
              count / Timing.secondsSince(startNanos)));
    }
    drain(stalled);
    figures.accept(
        Figure.of("most disk above twice the live data", worstExcess.get() / 1e6, "MB")
            .atMost(256));
  }

  /** With java.io, where a file that has just been deleted counts as empty. */
  private static long bytesUnder(File file) {
    File[] children = file.listFiles();
    return children == null
        ? file.length()
        : Stream.of(children).mapToLong(ScaleSuite::bytesUnder).sum();
  }
}
