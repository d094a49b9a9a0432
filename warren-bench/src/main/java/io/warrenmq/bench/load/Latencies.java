package io.warrenmq.bench.load;

import org.HdrHistogram.Recorder;

/** The times from sending to arriving. Thread-safe. */
final class Latencies {
  private final Recorder recorder = new Recorder(3);

  void add(long nanos) {
    recorder.recordValue(nanos / 1000);
  }

  /** The 99th percentile in microseconds since the last call. */
  double takeP99Micros() {
    return (double) recorder.getIntervalHistogram().getValueAtPercentile(99);
  }
}
