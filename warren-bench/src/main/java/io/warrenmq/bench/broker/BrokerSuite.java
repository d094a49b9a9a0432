package io.warrenmq.bench.broker;

import io.warrenmq.bench.load.Churn;
import io.warrenmq.bench.load.Endpoint;
import io.warrenmq.bench.load.Load;
import io.warrenmq.bench.load.Workload;
import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The same load on Warren and on RabbitMQ, one after the other. */
public final class BrokerSuite {
  private static final String DURABLE = "persistent=1 confirm=1000 ack=1 ";
  private static final List<String> CLASSIC = List.of("classic");
  private static final List<String> QUORUM = List.of("quorum");
  private static final List<String> BETTER = List.of("classic", "quorum");

  private final Settings settings;
  private final Brokers brokers;

  public BrokerSuite(Settings settings, Brokers brokers) {
    this.settings = settings;
    this.brokers = brokers;
  }

  public List<Row> rows() {
    return List.of(
        row("transient", 25, CLASSIC, "size=100"),
        row("durable", 20, BETTER, DURABLE),
        row("durable-4k", 8, BETTER, DURABLE + "size=4096"),
        // Here the disk is the limit, and classic queues confirm without a sync.
        row("durable-1MB", 2, QUORUM, "persistent=1 confirm=16 ack=1 size=1000000"),
        row("one-at-a-time", 2.5, BETTER, "persistent=1 confirm=1 ack=1"),
        row("32-producers", 5, BETTER, "persistent=1 confirm=1 ack=1 pairs=32"),
        row("500-queues-topic", 30, BETTER, DURABLE + "queues=500 exchange=topic"),
        row("fanout-10", 20, BETTER, "persistent=1 confirm=100 ack=1 queues=10 exchange=fanout"),
        row("backlog", 10, BETTER, DURABLE + "size=1000 backlog=" + settings.sized(500_000)),
        row("latency", 5, BETTER, DURABLE + "rate=5000"),
        row("headers", 2, BETTER, DURABLE + "queues=10 exchange=headers"),
        row("priorities", 2, CLASSIC, DURABLE + "priorities=5"),
        row("dead-letters", 2, BETTER, DURABLE + "expiry=1"),
        row("transactions", 2, BETTER, "persistent=1 transaction=10 ack=1"),
        // Its producer is kept close, so that little is left to fetch one by one at the end.
        row("basic-get", 2, BETTER, DURABLE + "get=1 ahead=1000"),
        row("quorum", 2, QUORUM, DURABLE + "type=quorum"),
        row("prefetch-1", 2, BETTER, DURABLE + "prefetch=1 ahead=1000"),
        row("100-consumers", 2, BETTER, DURABLE + "consumers=100 prefetch=100"),
        row("tls", 2, BETTER, DURABLE + "tls=1"),
        churn("connection-churn", Churn.CONNECTIONS),
        churn("channel-churn", Churn.CHANNELS),
        churn("queue-churn", Churn.QUEUES));
  }

  private Row row(String name, double goal, List<String> peerTypes, String options) {
    return new Row(
        name,
        figures -> {
          Workload load = Workload.parse(options).with(settings.loadChanges);
          Figure ours = measure(name, brokers.warren(load.tls), load);
          List<Figure> compared = new ArrayList<>();
          for (String type : settings.warrenOnly ? List.<String>of() : peerTypes) {
            Figure theirs =
                measure(name, brokers.rabbit(load.tls), load.with(Map.of("type", type)));
            compared.add(ours.against("RabbitMQ " + type, theirs.warren(), goal));
          }
          figures.accept(
              compared.stream().min(Comparator.comparingDouble(Figure::ratio)).orElse(ours));
        });
  }

  private Figure measure(String name, Endpoint broker, Workload load) throws Exception {
    Load.Outcome outcome = Load.run(broker, load, settings.timing());
    return load.rate > 0
        ? Figure.of(name, outcome.p99Micros(), "us p99")
        : Figure.rate(name, outcome.perSecond());
  }

  private Row churn(String name, Churn churn) {
    return new Row(
        name,
        figures -> {
          Figure ours = Figure.rate(name, churn.rate(brokers.warren(false), settings.timing()));
          figures.accept(
              settings.warrenOnly
                  ? ours
                  : ours.against(
                      "RabbitMQ", churn.rate(brokers.rabbit(false), settings.timing()), 2));
        });
  }
}
