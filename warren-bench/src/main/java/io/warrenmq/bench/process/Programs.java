package io.warrenmq.bench.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs other programs. None outlives this JVM once {@link #endAllAtExit} has been called. */
public final class Programs {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private Programs() {}

  public static void endAllAtExit() {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() ->
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
  }

  /** A program of the JDK that runs this one. */
  public static ProcessBuilder jdk(String program, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", program).toString());
    command.command().addAll(List.of(arguments));
    return command;
  }

  /** Runs a command to its end and returns its output, or throws with the end of that. */
  public static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Path file = Files.createTempFile("warren-bench-", ".out");
    try {
      Process process = command.redirectErrorStream(true).redirectOutput(file.toFile()).start();
      process.getOutputStream().close();
      boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      process.destroyForcibly();
      String output = new String(Files.readAllBytes(file), UTF_8);
      if (!ended || process.exitValue() != 0) {
        throw new IOException(
            command.command().getFirst() + (ended ? " failed: " : " timed out: ") + tail(output));
      }
      return output;
    } finally {
      Files.delete(file);
    }
  }

  /** The number that the pattern's first group finds in a program's output. */
  public static double number(String output, String pattern) throws IOException {
    Matcher found = Pattern.compile(pattern).matcher(output);
    if (!found.find()) {
      throw new IOException("no " + pattern + " in: " + tail(output));
    }
    return Double.parseDouble(found.group(1));
  }

  static String tail(String output) {
    return output.substring(Math.max(0, output.length() - 2000));
  }
}
