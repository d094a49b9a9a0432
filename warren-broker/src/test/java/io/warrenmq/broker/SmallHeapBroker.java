package io.warrenmq.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A broker with default settings in a JVM of its own, which has 128 MB and ends if they run out.
 */
final class SmallHeapBroker implements AutoCloseable {
  final URI uri;
  private final Process process;
  private final Path log;

  SmallHeapBroker(Path folder) throws IOException {
    log = folder.resolve("log");
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:MaxDirectMemorySize=64m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapBroker.class.getName(),
                folder.resolve("data").toString())
            .redirectError(log.toFile())
            .start();
    uri =
        URI.create(
            new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8)).readLine());
  }

  /** Runs until its standard input ends, so that it never outlives the test. */
  public static void main(String[] arguments) throws IOException {
    try (Broker broker = Broker.start(Path.of(arguments[0]))) {
      System.out.println(broker.uri());
      System.in.readAllBytes();
    }
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
