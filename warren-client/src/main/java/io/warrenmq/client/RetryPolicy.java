package io.warrenmq.client;

import java.time.Duration;
import java.util.function.Predicate;

/**
 * How often a failing message is tried before it is parked, and the waits in between.
 *
 * @param maxAttempts all attempts, the first included
 * @param multiplier by which each wait exceeds the one before it
 * @param retryable false for the failures that park a message at once
 */
public record RetryPolicy(
    int maxAttempts,
    Duration firstDelay,
    double multiplier,
    Duration maxDelay,
    Predicate<Throwable> retryable) {
  public RetryPolicy {
    Limits.checkRange("number of attempts", maxAttempts, 1, 1_000_000);
    Limits.checkDuration("first delay", firstDelay);
    Limits.checkDuration("longest delay", maxDelay);
    if (Double.isNaN(multiplier) || multiplier < 1 || maxDelay.compareTo(firstDelay) < 0) {
      throw new IllegalArgumentException(
          "A back-off cannot shrink: "
              + firstDelay
              + " times "
              + multiplier
              + " up to "
              + maxDelay);
    }
  }

  /** Five attempts, with waits of 1, 2, 4 and 8 seconds. */
  public static RetryPolicy defaults() {
    return attempts(5);
  }

  /** This many attempts, with waits that double from a second up to a minute. */
  public static RetryPolicy attempts(int maxAttempts) {
    return new RetryPolicy(maxAttempts, Duration.ofSeconds(1), 2, Duration.ofMinutes(1), _ -> true);
  }

  /** A copy that always waits this long. */
  public RetryPolicy backOff(Duration delay) {
    return backOff(delay, 1, delay);
  }

  /** A copy with growing waits. */
  public RetryPolicy backOff(Duration firstDelay, double multiplier, Duration maxDelay) {
    return new RetryPolicy(maxAttempts, firstDelay, multiplier, maxDelay, retryable);
  }

  /** A copy that retries only these failures. */
  public RetryPolicy retryIf(Predicate<Throwable> retryable) {
    return new RetryPolicy(maxAttempts, firstDelay, multiplier, maxDelay, retryable);
  }

  Duration delayAfter(int attempt) {
    double millis = firstDelay.toMillis() * Math.pow(multiplier, attempt - 1);
    return Duration.ofMillis((long) Math.min(millis, (double) maxDelay.toMillis()));
  }
}
