package io.warrenmq.bench.client;

import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures clients in short turns, once all are warm. A shared host's speed changes from minute to
 * minute, and so it changes for all of them alike.
 */
final class Turns {
  private static final int COUNT = 4;

  /** A client and its broker. */
  record Side(String uri, Client.Maker maker) {}

  private Turns() {}

  /** The mean rate of each side. */
  static double[] take(List<Side> sides, Payload payload, Timing timing, Trial.Use use)
      throws Exception {
    try (Crew crew = new Crew()) {
      List<Trial> trials = new ArrayList<>();
      for (Side side : sides) {
        trials.add(new Trial(crew, side.uri, side.maker, payload));
        use.measure(trials.getLast(), new Timing(timing.warmUp(), Duration.ZERO));
      }
      Timing turn = new Timing(timing.warmUp().dividedBy(10), timing.measured().dividedBy(2));
      double[] rates = new double[trials.size()];
      for (int i = 0; i < COUNT; i++) {
        for (int side = 0; side < rates.length; side++) {
          rates[side] += use.measure(trials.get(side), turn) / COUNT;
        }
      }
      return rates;
    }
  }
}
