package io.warrenmq.broker.store;

import java.util.Map;
import java.util.TreeMap;

/** How often each thing of interest happened in simulations. */
final class Coverage {
  static final String CRASH_POINT = "crash point";

  final Map<String, Long> counts = new TreeMap<>();

  void count(String event) {
    counts.merge(event, 1L, Long::sum);
  }

  long crashPoints() {
    return counts.getOrDefault(CRASH_POINT, 0L);
  }
}
