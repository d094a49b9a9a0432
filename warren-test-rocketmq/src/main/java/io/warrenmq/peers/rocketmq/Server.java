package io.warrenmq.peers.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.warrenmq.peers.Processes;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A name server or a broker, in a child JVM. */
final class Server {
  private final String role;
  private final Path home;
  private final Map<String, String> properties;
  private final List<String> jvmOptions;
  private @Nullable Process process;

  Server(String role, Path home, Map<String, String> properties, List<String> jvmOptions) {
    this.role = role;
    this.home = home;
    this.properties = properties;
    this.jvmOptions = jvmOptions;
  }

  synchronized void start() {
    if (process != null && process.isAlive()) {
      throw new IllegalStateException("The " + role + " is running");
    }
    try {
      Path ready = home.resolve("ready");
      Path log = home.resolve("output");
      Files.createDirectories(home);
      Files.deleteIfExists(ready);
      ProcessBuilder command = new ProcessBuilder(command(ready)).redirectOutput(log.toFile());
      command.environment().put("CLASSPATH", classPath());
      process = Processes.start(command.directory(home.toFile()));
      if (!Processes.await(process, () -> Files.exists(ready))) {
        kill();
        throw new IllegalStateException(
            "The " + role + " did not start:\n" + Files.readString(log));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("Cannot start the " + role, e);
    }
  }

  synchronized void kill() {
    if (process != null) {
      Processes.kill(process);
    }
  }

  private List<String> command(Path ready) throws IOException {
    Path file = home.resolve("server.properties");
    Properties all = new Properties();
    all.putAll(properties);
    try (OutputStream out = Files.newOutputStream(file)) {
      all.store(out, null);
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-Djava.net.preferIPv4Stack=true"));
    command.addAll(List.of("-Duser.home=" + home, "-Drocketmq.home.dir=" + home));
    command.add("-Djava.io.tmpdir=" + home);
    command.addAll(jvmOptions);
    // By name, since this JVM lacks what that class needs.
    command.add(Server.class.getPackageName() + ".ServerMain");
    command.addAll(List.of(role, file.toString(), ready.toString()));
    return command;
  }

  private static String classPath() throws URISyntaxException {
    Path own = Path.of(Server.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (InputStream jars = requireNonNull(Server.class.getResourceAsStream("servers.classpath"))) {
      // Last, so that nothing bundled beside these classes hides the servers' own libraries.
      return new String(jars.readAllBytes(), UTF_8).strip() + File.pathSeparator + own;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
