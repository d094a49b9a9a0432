package io.warrenmq.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** The client's fixed limits and defaults, and the checks of arguments against them. */
final class Limits {
  static final Duration TIMEOUT = Duration.ofSeconds(10);
  static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(30);
  static final Duration HEARTBEAT = Duration.ofSeconds(10);
  static final Duration MAX_DURATION = Duration.ofDays(365);
  static final int SENDS_IN_FLIGHT = 10_000;
  static final long BYTES_IN_FLIGHT = 64L << 20;
  static final int PREFETCH = 250;
  static final int MAX_PREFETCH = 65_535;
  static final int REASON_CHARS = 2_000;
  static final int SHORT_TEXT_BYTES = 255;

  private Limits() {}

  static void checkName(String what, String name) {
    if (checkShortText(what, name).isEmpty()) {
      throw new IllegalArgumentException("The " + what + " is empty");
    }
  }

  static String checkShortText(String what, String text) {
    // No char takes more than three bytes, so short text needs no encoding.
    if (requireNonNull(text, what).length() > SHORT_TEXT_BYTES / 3
        && text.getBytes(UTF_8).length > SHORT_TEXT_BYTES) {
      throw new IllegalArgumentException(
          "The "
              + what
              + " '"
              + text.substring(0, 40)
              + "...' is longer than "
              + SHORT_TEXT_BYTES
              + " bytes");
    }
    return text;
  }

  static int checkRange(String what, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "The " + what + " must be from " + min + " to " + max + ", not " + value);
    }
    return value;
  }

  static Duration checkDuration(String what, Duration value) {
    if (value.isNegative() || value.compareTo(MAX_DURATION) > 0) {
      throw new IllegalArgumentException(
          "The " + what + " must be from zero to " + MAX_DURATION.toDays() + " days, not " + value);
    }
    return value;
  }

  static Duration checkPositive(String what, Duration value) {
    if (checkDuration(what, value).isZero()) {
      throw new IllegalArgumentException("The " + what + " must be more than zero");
    }
    return value;
  }
}
