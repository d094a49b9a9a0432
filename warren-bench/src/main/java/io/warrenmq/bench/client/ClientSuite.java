package io.warrenmq.bench.client;

import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.broker.Broker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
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
        new Case("blocking-32", 2, 3, (trial, timing) -> trial.send(timing, 32)),
        new Case("blocking-1", 1, 1.2, (trial, timing) -> trial.send(timing, 1)),
        new Case("invoke", 1, 4, Trial::invoke),
        new Case(
            "listener",
            1.5,
            3,
            (trial, timing) -> trial.drain(timing, settings.sized(rabbit ? 50_000 : 500_000))),
        new Case("request-32", 2, 3, (trial, timing) -> trial.request(timing, 32)));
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
          double[] rates =
              Turns.take(sides(uri, () -> uri, use.listens()), payload, settings.timing(), use.use);
          figures.accept(figure(name, rates, "Spring AMQP", goal));
        });
  }

  private void wholeStack(Consumer<Figure> figures) throws Exception {
    try (Broker embedded = Broker.builder().start()) {
      List<Turns.Side> sides =
          sides(embedded.uri().toString(), () -> brokers.rabbit(false).uri(), true);
      double[] rates = Turns.take(sides, Payload.SMALL, settings.timing(), Trial::sendAndHandle);
      figures.accept(figure("whole-stack", rates, "Spring on RabbitMQ", 20));
    }
  }

  /** Ours, and Spring's with each container that matters. */
  private List<Turns.Side> sides(String ourUri, Callable<String> theirBroker, boolean listens)
      throws Exception {
    List<Turns.Side> sides = new ArrayList<>();
    sides.add(new Turns.Side(ourUri, (name, kind) -> new WarrenClient(ourUri, name, kind)));
    if (!settings.warrenOnly) {
      String uri = theirBroker.call();
      for (boolean direct : listens ? List.of(true, false) : List.of(true)) {
        sides.add(new Turns.Side(uri, (name, kind) -> new SpringClient(uri, name, kind, direct)));
      }
    }
    return sides;
  }

  /** The first rate against the best of the others. */
  private static Figure figure(String name, double[] rates, String peer, double goal) {
    Figure ours = Figure.rate(name, rates[0]);
    OptionalDouble theirs = Arrays.stream(rates).skip(1).max();
    return theirs.isPresent() ? ours.against(peer, theirs.getAsDouble(), goal) : ours;
  }
}
