package io.warrenmq.bench.run;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/** How long a load runs before it is measured, and how long it is measured. */
public record Timing(Duration warmUp, Duration measured) {
  private static final int LONGEST_WARM_UP_QUARTERS = 20;

  public static Timing ofSeconds(double warmUp, double measured) {
    return new Timing(
        Duration.ofMillis((long) (warmUp * 1000)), Duration.ofMillis((long) (measured * 1000)));
  }

  /** By how much a count grows in a second, once the warm-up is over. */
  public double rate(Crew crew, LongSupplier count) throws InterruptedException {
    awaitWarm(crew);
    long startNanos = System.nanoTime();
    long before = count.getAsLong();
    crew.pause(measured);
    return (count.getAsLong() - before) / secondsSince(startNanos);
  }

  /**
   * Goes on past the warm-up while this JVM's compilers take a tenth of a core. The side that runs
   * first would otherwise pay for compiling the libraries that both use.
   */
  public void awaitWarm(Crew crew) throws InterruptedException {
    CompilationMXBean compilers = ManagementFactory.getCompilationMXBean();
    Duration quarter = warmUp.dividedBy(4);
    for (int quarters = 1; quarters <= LONGEST_WARM_UP_QUARTERS; quarters++) {
      long beforeMillis = compilers.getTotalCompilationTime();
      crew.pause(quarter);
      long busyMillis = compilers.getTotalCompilationTime() - beforeMillis;
      if (quarters >= 4 && busyMillis <= quarter.toMillis() / 10) {
        return;
      }
    }
  }

  /** How often a second the steps are taken in all, each over and over on a thread of its own. */
  public double repeat(Crew crew, List<Task> steps) throws InterruptedException {
    AtomicBoolean stopping = new AtomicBoolean();
    LongAdder taken = new LongAdder();
    LongAdder ended = new LongAdder();
    for (Task step : steps) {
      crew.start(() -> {
        while (!stopping.get()) {
          step.run();
          taken.increment();
        }
        ended.increment();
      });
    }
    try {
      return rate(crew, taken::sum);
    } finally {
      stopping.set(true);
      crew.await("threads ended", ended::sum, steps.size());
    }
  }

  /** Takes the step over and over for as long as a warm-up lasts. */
  public void warmUpWith(Crew crew, Task step) throws InterruptedException {
    new Timing(warmUp, Duration.ZERO).repeat(crew, List.of(step));
  }

  /** The seconds that a task takes. */
  public static double seconds(Task task) throws Exception {
    long startNanos = System.nanoTime();
    task.run();
    return secondsSince(startNanos);
  }

  public static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  /** The middle one of several samples. */
  public static double median(int samples, Callable<Double> sample) throws Exception {
    double[] all = new double[samples];
    for (int i = 0; i < samples; i++) {
      all[i] = sample.call();
    }
    return median(all);
  }

  /** Sorts the samples. */
  public static double median(double[] samples) {
    Arrays.sort(samples);
    return samples[samples.length / 2];
  }
}
