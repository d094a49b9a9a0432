package io.warrenmq.bench.scale;

import static java.util.Objects.requireNonNull;

import io.warrenmq.bench.load.Control;
import io.warrenmq.bench.load.Endpoint;
import io.warrenmq.bench.process.Gauges;
import io.warrenmq.bench.process.WarrenServer;
import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.bench.run.Task;
import io.warrenmq.bench.run.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Compares the cost of one more queue, binding and connection on a full broker and an empty one.
 * The two take turns, since the time of a sync drifts by more than they differ.
 */
final class LargeTopology {
  private static final String EXCHANGE = "amq.topic";
  private static final int BINDINGS_PER_QUEUE = 10;
  private static final int SAMPLES = 5_000;

  /** Two processes that do the same differ by some hundredths. */
  private static final double SAME_COST = 0.9;

  private final WarrenServer server;
  private final Endpoint endpoint;
  private final Endpoint empty;
  private final int queues;
  private final int connections;

  /** What is timed, and what takes it back. */
  private record Step(Task add, Task remove) {
    double seconds() throws Exception {
      double taken = Timing.seconds(add);
      remove.run();
      return taken;
    }
  }

  LargeTopology(WarrenServer server, WarrenServer empty, Settings settings) {
    this.empty = empty.endpoint();
    this.server = server;
    this.endpoint = server.endpoint();
    this.queues = settings.sized(10_000);
    this.connections = settings.sized(5_000);
  }

  void run(Consumer<Figure> figures) throws Exception {
    try (Crew crew = new Crew()) {
      Control control = crew.own(new Control(endpoint));

      List<Control> idle = new ArrayList<>();
      double seconds =
          Timing.seconds(() -> {
            for (int i = 0; i < queues; i++) {
              control.declareQueue("queue." + i, Map.of());
              for (int key = 0; key < BINDINGS_PER_QUEUE; key++) {
                control.bind("queue." + i, EXCHANGE, "region" + key + ".k" + i + ".*", Map.of());
              }
            }
            while (idle.size() < connections) {
              idle.add(crew.own(new Control(endpoint)));
            }
          });
      String sizes =
          String.format(
              Locale.ROOT,
              "%,d queues, %,d bindings, %,d connections",
              queues,
              queues * BINDINGS_PER_QUEUE,
              connections);
      figures.accept(Figure.of(sizes, seconds, "s"));
      Gauges gauges = new Gauges(server.process());
      figures.accept(Figure.of("heap", gauges.heapMegabytes(), "MB"));
      figures.accept(Figure.of("direct memory", gauges.directMegabytes(), "MB"));
      Map<String, Step> onFull = steps(control, endpoint);
      Map<String, Step> onEmpty = steps(crew.own(new Control(empty)), empty);
      // The first round is for the compiler.
      compare(onFull, onEmpty, _ -> {});
      compare(onFull, onEmpty, figures);
      for (Control connection : idle) {
        connection.signOff();
      }
    }
    server.restart(true);
    figures.accept(Figure.of("restart after a kill", server.startSeconds(), "s"));
    expectEveryBinding();
  }

  private static Map<String, Step> steps(Control control, Endpoint broker) throws IOException {
    control.declareQueue("bound", Map.of());
    Map<String, Step> steps = new LinkedHashMap<>();
    steps.put(
        "one more queue",
        new Step(
            () -> control.declareQueue("extra", Map.of()), () -> control.deleteQueue("extra")));
    steps.put(
        "one more binding",
        new Step(
            () -> control.bind("bound", EXCHANGE, "region0.extra.*", Map.of()),
            () -> control.unbind("bound", EXCHANGE, "region0.extra.*")));
    steps.put("one more connection", new Step(() -> new Control(broker).signOff(), () -> {}));
    return steps;
  }

  private static void compare(
      Map<String, Step> full, Map<String, Step> empty, Consumer<Figure> figures) throws Exception {
    for (Map.Entry<String, Step> step : full.entrySet()) {
      Step other = requireNonNull(empty.get(step.getKey()));
      double[] onFull = new double[SAMPLES];
      double[] onEmpty = new double[SAMPLES];
      for (int i = 0; i < SAMPLES; i++) {
        onFull[i] = step.getValue().seconds();
        onEmpty[i] = other.seconds();
      }
      figures.accept(
          Figure.of(step.getKey(), Timing.median(onFull) * 1e6, "us")
              .against("empty broker", Timing.median(onEmpty) * 1e6, SAME_COST));
    }
  }

  private void expectEveryBinding() throws IOException {
    try (Control control = new Control(endpoint)) {
      for (int i = 0; i < queues; i++) {
        for (int key = 0; key < BINDINGS_PER_QUEUE; key++) {
          control.publishEmpty(EXCHANGE, "region" + key + ".k" + i + ".created");
        }
        int depth = control.depth("queue." + i);
        if (depth != BINDINGS_PER_QUEUE) {
          throw new IOException("after the restart " + depth + " bindings lead to queue." + i);
        }
      }
    }
  }
}
