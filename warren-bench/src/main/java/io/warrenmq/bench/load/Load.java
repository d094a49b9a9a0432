package io.warrenmq.bench.load;

import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs a workload, and throws unless every message arrives once, whole and in order. */
public final class Load {
  private Load() {}

  /**
   * What a load measured.
   *
   * @param perSecond deliveries; with a backlog, over the time of filling and draining
   * @param p99Micros from sending to arriving, if the load has a set rate
   */
  public record Outcome(double perSecond, double p99Micros) {}

  public static Outcome run(Endpoint endpoint, Workload load, Timing timing) throws Exception {
    Latencies latencies = new Latencies();
    List<Flow> flows = new ArrayList<>();
    try (Crew crew = new Crew()) {
      for (int i = 0; i < load.pairs; i++) {
        Flow flow = new Flow(endpoint, load, latencies);
        flows.add(flow);
        crew.own(flow::delete);
      }
      Outcome outcome =
          load.backlog > 0
              ? fillThenDrain(crew, flows, load.backlog)
              : steady(crew, flows, timing, latencies);
      for (Flow flow : flows) {
        flow.awaitDrained(crew);
      }
      return outcome;
    }
  }

  private static Outcome steady(Crew crew, List<Flow> flows, Timing timing, Latencies latencies)
      throws Exception {
    for (Flow flow : flows) {
      flow.consume(crew);
    }
    for (Flow flow : flows) {
      flow.stream(crew, Long.MAX_VALUE);
    }
    timing.awaitWarm(crew);
    latencies.takeP99Micros();
    double rate = new Timing(Duration.ZERO, timing.measured()).rate(crew, () -> received(flows));
    Outcome outcome = new Outcome(rate, latencies.takeP99Micros());
    flows.forEach(Flow::stop);
    return outcome;
  }

  private static Outcome fillThenDrain(Crew crew, List<Flow> flows, int count) throws Exception {
    long startNanos = System.nanoTime();
    for (Flow flow : flows) {
      flow.fill(crew, count);
    }
    for (Flow flow : flows) {
      flow.awaitPublished(crew);
    }
    for (Flow flow : flows) {
      flow.consume(crew);
    }
    for (Flow flow : flows) {
      flow.awaitDrained(crew);
    }
    return new Outcome(received(flows) / Timing.secondsSince(startNanos), Double.NaN);
  }

  private static long received(List<Flow> flows) {
    return flows.stream().mapToLong(Flow::received).sum();
  }
}
