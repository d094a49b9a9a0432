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

  /** In turns, so that neither side alone pays for the broker's JIT compiler. */
  private Row row(String name, double goal, Trial.Use use) {
    return new Row(
        name,
        figures -> {
          RocketMq servers = brokers.rocket();
          String uri = servers.uri().toString();
          double ours = 0;
          double theirs = 0;
          for (int turn = 0; turn < 2; turn++) {
            ours =
                Math.max(
                    ours,
                    Trial.run(
                        uri,
                        (queue, payload) -> new WarrenClient(uri, queue, payload),
                        Payload.SMALL,
                        settings.timing(),
                        use));
            theirs =
                Math.max(
                    theirs,
                    Trial.run(
                        uri,
                        (queue, payload) -> new RocketClient(servers.nameServer(), queue),
                        Payload.SMALL,
                        settings.timing(),
                        use));
          }
          figures.accept(Figure.rate(name, ours).against("rocketmq-spring", theirs, goal));
        });
  }
}
