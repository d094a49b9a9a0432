package io.warrenmq.bench.scale;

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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Compares the cost of one more queue, binding and connection on an empty and a full broker. */
final class LargeTopology {
  private static final String EXCHANGE = "amq.topic";
  private static final int BINDINGS_PER_QUEUE = 10;
  private static final int SAMPLES = 500;

  /** The median of so short a step differs by up to a fifth between two runs on one broker. */
  private static final double SAME_COST = 0.8;

  private final WarrenServer server;
  private final Endpoint endpoint;
  private final int queues;
  private final int connections;

  LargeTopology(WarrenServer server, Settings settings) {
    this.server = server;
    this.endpoint = server.endpoint();
    this.queues = settings.sized(10_000);
    this.connections = settings.sized(5_000);
  }

  void run(Consumer<Figure> figures) throws Exception {
    try (Crew crew = new Crew()) {
      Control control = crew.own(new Control(endpoint));
      // Or the empty broker would be slow only for want of compiled code.
      for (int i = 0; i < 10; i++) {
        costs(control);
      }
      List<Figure> empty = costs(control);
      List<Control> idle = new ArrayList<>();
      double seconds =
          Timing.seconds(
              () -> {
                for (int i = 0; i < queues; i++) {
                  control.declareQueue("queue." + i, Map.of());
                  for (int key = 0; key < BINDINGS_PER_QUEUE; key++) {
                    control.bind(
                        "queue." + i, EXCHANGE, "region" + key + ".k" + i + ".*", Map.of());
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
      List<Figure> full = costs(control);
      for (int i = 0; i < full.size(); i++) {
        figures.accept(full.get(i).against("empty broker", empty.get(i).warren(), SAME_COST));
      }
      for (Control connection : idle) {
        connection.signOff();
      }
    }
    server.restart(true);
    figures.accept(Figure.of("restart after a kill", server.startSeconds(), "s"));
    expectEveryBinding();
  }

  private List<Figure> costs(Control control) throws Exception {
    control.declareQueue("bound", Map.of());
    return List.of(
        cost(
            "one more queue",
            () -> control.declareQueue("extra", Map.of()),
            () -> control.deleteQueue("extra")),
        cost(
            "one more binding",
            () -> control.bind("bound", EXCHANGE, "region0.extra.*", Map.of()),
            () -> control.unbind("bound", EXCHANGE, "region0.extra.*")),
        cost("one more connection", () -> new Control(endpoint).signOff(), () -> {}));
  }

  private static Figure cost(String name, Task add, Task remove) throws Exception {
    double seconds =
        Timing.median(
            SAMPLES,
            () -> {
              double taken = Timing.seconds(add);
              remove.run();
              return taken;
            });
    return Figure.of(name, seconds * 1e6, "us");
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
