package io.warrenmq.bench.client;

import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import java.util.List;
import java.util.stream.Stream;

/** What the starter costs over the plain API, on Warren's broker. */
public final class StarterSuite {
  private static final double GOAL = 0.87;

  private final Settings settings;
  private final Brokers brokers;

  public StarterSuite(Settings settings, Brokers brokers) {
    this.settings = settings;
    this.brokers = brokers;
  }

  public List<Row> rows() {
    return Payload.ALL.stream()
        .limit(2)
        .flatMap(payload ->
            Stream.of(
                row("annotation-", payload, trial -> trial.drain(settings.sized(2_000_000))),
                row("messaging-template-", payload, trial -> trial.send(32))))
        .toList();
  }

  private Row row(String kind, Payload payload, Trial.Use use) {
    return new Row(
        kind + payload.name(),
        figures -> {
          String uri = brokers.warren(false).uri();
          Trial.Rates rates =
              Trial.inTurns(
                  uri,
                  (name, _) -> new StarterClient(uri, name, payload),
                  (name, _) -> new WarrenClient(uri, name, payload),
                  payload,
                  settings.timing(),
                  use);
          figures.accept(
              Figure.rate(kind + payload.name(), rates.ours())
                  .against("Plain API", rates.theirs(), GOAL));
        });
  }
}
