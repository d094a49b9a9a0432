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
        row("blocking-32", 1, trial -> trial.send(32)),
        row("blocking-1", 1, trial -> trial.send(1)),
        row("listener", 1, trial -> trial.drain(settings.sized(1_000_000))));
  }

  private Row row(String name, double goal, Trial.Use use) {
    return new Row(
        name,
        figures -> {
          RocketMq servers = brokers.rocket();
          String uri = servers.uri().toString();
          Trial.Rates rates =
              Trial.inTurns(
                  uri,
                  (queue, payload) -> new WarrenClient(uri, queue, payload),
                  (queue, _) -> new RocketClient(servers.nameServer(), queue),
                  Payload.SMALL,
                  settings.timing(),
                  use);
          figures.accept(
              Figure.rate(name, rates.ours()).against("rocketmq-spring", rates.theirs(), goal));
        });
  }
}
