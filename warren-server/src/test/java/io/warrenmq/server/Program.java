package io.warrenmq.server;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code warren} program in a process of its own. */
record Program(Process process, Path outFile, Path errFile) implements AutoCloseable {
  static Program start(Path folder, Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("WARREN_"));
    builder.environment().putAll(environment);
    return new Program(
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
  }

  /** Waits until a server is ready, and returns the address that it printed for the scheme. */
  String address(String scheme) throws IOException {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> Files.readString(outFile).contains("Data in") || !process.isAlive());
    Matcher printed = Pattern.compile(scheme + "://[^/]+").matcher(Files.readString(outFile));
    if (!printed.find()) {
      throw new AssertionError("not ready: " + err());
    }
    return printed.group();
  }

  String err() throws IOException {
    return Files.readString(errFile);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
