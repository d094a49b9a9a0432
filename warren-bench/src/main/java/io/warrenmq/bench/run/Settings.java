package io.warrenmq.bench.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that rows go by. */
public final class Settings {
  @Option(
      names = "--seconds",
      description =
          "Measured seconds for each side of a row; clients get twice as many (default: ${DEFAULT-VALUE}).")
  double seconds = 3;

  @Option(
      names = "--warm-up",
      description = "Seconds of load before that (default: ${DEFAULT-VALUE}).")
  double warmUp = 4;

  @Option(
      names = "--size",
      description = "The share of its full size that a row of fixed size runs at (default: 1).")
  double size = 1;

  @Option(names = "--warren-only", description = "Leave the peer out of broker and client rows.")
  public boolean warrenOnly;

  @Option(
      names = "--with",
      paramLabel = "KEY=VALUE",
      description = "Change the load of broker rows, as in size=500.")
  public Map<String, String> loadChanges = new LinkedHashMap<>();

  @Option(
      names = "--broker-jvm",
      paramLabel = "OPTION",
      description = "An option for the JVM of Warren's broker, such as a profiler.")
  public List<String> brokerJvmOptions = new ArrayList<>();

  @Option(names = "--launcher", description = "The warren command (default: ${DEFAULT-VALUE}).")
  public Path launcher = Path.of(".", "warren");

  public Timing timing() {
    return Timing.ofSeconds(warmUp, seconds);
  }

  /** The chosen share of a full size. */
  public int sized(int full) {
    return (int) Math.max(1, Math.round(full * size));
  }
}
