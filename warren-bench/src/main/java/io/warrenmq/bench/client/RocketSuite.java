package io.warrenmq.bench.client;

import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.peers.rocketmq.RocketMq;
import java.util.List;

/** Warren's client and RocketMQ's own, on RocketMQ. */
public final class RocketSuite {
  private final Settings settings;
  private final Brokers brokers;

  public RocketSuite(Settings settings, Brokers brokers) {
    this.settings = settings;
    this.brokers = brokers;
  }

  public List<Row> rows() {
    return List.of(
        row("async", 2, Trial::sendAsync),
        row("blocking-32", 1, (trial, timing) -> trial.send(timing, 32)),
        row("blocking-1", 1, (trial, timing) -> trial.send(timing, 1)),
        row("listener", 1, (trial, timing) -> trial.drain(timing, settings.sized(250_000))));
  }

  private Row row(String name, double goal, Trial.Use use) {
    return new Row(
        name,
        figures -> {
          RocketMq servers = brokers.rocket();
          String uri = servers.uri().toString();
          List<Turns.Side> sides =
              List.of(
                  new Turns.Side(uri, (queue, payload) -> new WarrenClient(uri, queue, payload)),
                  new Turns.Side(uri, (queue, _) -> new RocketClient(servers.nameServer(), queue)));
          double[] rates = Turns.take(sides, Payload.SMALL, settings.timing(), use);
          figures.accept(Figure.rate(name, rates[0]).against("rocketmq-spring", rates[1], goal));
        });
  }
}
