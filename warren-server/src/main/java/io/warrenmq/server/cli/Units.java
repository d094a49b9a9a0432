package io.warrenmq.server.cli;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Option values that have a unit. */
final class Units {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,12}) ?([A-Za-z]*)");

  private Units() {}

  static final class Bytes implements ITypeConverter<Long> {
    private static final Map<String, Long> FACTORS =
        Map.of(
            "", 1L,
            "KiB", 1L << 10,
            "MiB", 1L << 20,
            "GiB", 1L << 30,
            "kB", 1_000L,
            "MB", 1_000_000L,
            "GB", 1_000_000_000L);

    @Override
    public Long convert(String text) {
      return scaled(text, FACTORS, "a size such as 65536, 512KiB, 64MiB or 2GB");
    }
  }

  static final class Time implements ITypeConverter<Duration> {
    private static final Map<String, Long> MILLIS =
        Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    @Override
    public Duration convert(String text) {
      return Duration.ofMillis(scaled(text, MILLIS, "a time such as 500ms, 10s, 30m, 2h or 1d"));
    }
  }

  private static long scaled(String text, Map<String, Long> factors, String expected) {
    Matcher amount = AMOUNT.matcher(text);
    Long factor = amount.matches() ? factors.get(amount.group(2)) : null;
    if (factor == null) {
      throw new TypeConversionException("'" + text + "' is not " + expected);
    }
    return Math.multiplyExact(Long.parseLong(amount.group(1)), factor);
  }
}
