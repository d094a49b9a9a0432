package io.warrenmq.bench.tools;

import io.warrenmq.bench.run.Timing;
import io.warrenmq.junit.TestBroker;

/**
 * Prints, in a new JVM, how long {@code warren-junit} takes to start its first and later brokers.
 */
final class TestBrokerStarts {
  private TestBrokerStarts() {}

  public static void main(String[] arguments) throws Exception {
    System.out.println("first " + startMillis());
    System.out.println("later " + Timing.median(199, TestBrokerStarts::startMillis));
  }

  private static double startMillis() {
    long startNanos = System.nanoTime();
    TestBroker broker = TestBroker.start();
    double millis = Timing.secondsSince(startNanos) * 1000;
    broker.close();
    return millis;
  }
}
