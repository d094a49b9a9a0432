package io.warrenmq.bench.client;

import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.broker.Broker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Warren's client and Spring AMQP, both on RabbitMQ and both on Warren's broker. */
public final class ClientSuite {
  private record Case(String name, double goalOnRabbit, double goalOnWarren, Trial.Use use) {
    boolean listens() {
      return name.equals("listener") || name.equals("request-32");
    }
  }

  private final Settings settings;
  private final Brokers brokers;

  public ClientSuite(Settings settings, Brokers brokers) {
    this.settings = settings;
    this.brokers = brokers;
  }

  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (Payload payload : Payload.ALL) {
      for (boolean rabbit : new boolean[] {true, false}) {
        cases(rabbit).forEach(each -> rows.add(row(each, rabbit, payload)));
      }
    }
    rows.add(new Row("whole-stack", this::wholeStack));
    return rows;
  }

  private List<Case> cases(boolean rabbit) {
    return List.of(
        new Case("async", 3, 15, Trial::sendAsync),
        new Case("blocking-32", 2, 3, trial -> trial.send(32)),
        new Case("blocking-1", 1, 1.2, trial -> trial.send(1)),
        new Case("invoke", 1, 4, Trial::invoke),
        new Case(
            "listener", 1.5, 3, trial -> trial.drain(settings.sized(rabbit ? 200_000 : 2_000_000))),
        new Case("request-32", 2, 3, trial -> trial.request(32)));
  }

  private Row row(Case use, boolean rabbit, Payload payload) {
    String name = use.name + (rabbit ? "-on-rabbitmq-" : "-on-warren-") + payload.name();
    double goal =
        payload.size() > Payload.SMALL.size()
            ? Double.NaN
            : rabbit ? use.goalOnRabbit : use.goalOnWarren;
    return new Row(
        name,
        figures -> {
          String uri = (rabbit ? brokers.rabbit(false) : brokers.warren(false)).uri();
          Figure ours = Figure.rate(name, ours(uri, payload, use.use));
          figures.accept(
              settings.warrenOnly
                  ? ours
                  : ours.against(
                      "Spring AMQP", springs(uri, payload, use.use, use.listens()), goal));
        });
  }

  private void wholeStack(Consumer<Figure> figures) throws Exception {
    Figure ours;
    try (Broker embedded = Broker.builder().start()) {
      ours =
          Figure.rate(
              "whole-stack", ours(embedded.uri().toString(), Payload.SMALL, Trial::sendAndHandle));
    }
    figures.accept(
        settings.warrenOnly
            ? ours
            : ours.against(
                "Spring on RabbitMQ",
                springs(brokers.rabbit(false).uri(), Payload.SMALL, Trial::sendAndHandle, true),
                20));
  }

  private double ours(String uri, Payload payload, Trial.Use use) throws Exception {
    return Trial.run(
        uri, (name, kind) -> new WarrenClient(uri, name, kind), payload, settings.timing(), use);
  }

  /** With the faster of its two containers. */
  private double springs(String uri, Payload payload, Trial.Use use, boolean listens)
      throws Exception {
    double best = 0;
    for (boolean direct : listens ? List.of(true, false) : List.of(true)) {
      best =
          Math.max(
              best,
              Trial.run(
                  uri,
                  (name, kind) -> new SpringClient(uri, name, kind, direct),
                  payload,
                  settings.timing(),
                  use));
    }
    return best;
  }
}
