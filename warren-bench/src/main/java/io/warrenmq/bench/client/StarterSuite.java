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
                row(
                    "annotation-",
                    payload,
                    (trial, timing) -> trial.drain(timing, settings.sized(500_000))),
                row("messaging-template-", payload, (trial, timing) -> trial.send(timing, 32))))
        .toList();
  }

  private Row row(String kind, Payload payload, Trial.Use use) {
    return new Row(
        kind + payload.name(),
        figures -> {
          String uri = brokers.warren(false).uri();
          List<Turns.Side> sides =
              List.of(
                  new Turns.Side(uri, (name, _) -> new StarterClient(uri, name, payload)),
                  new Turns.Side(uri, (name, _) -> new WarrenClient(uri, name, payload)));
          double[] rates = Turns.take(sides, payload, settings.timing(), use);
          figures.accept(
              Figure.rate(kind + payload.name(), rates[0]).against("Plain API", rates[1], GOAL));
        });
  }
}
