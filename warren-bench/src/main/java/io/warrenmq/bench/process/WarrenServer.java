package io.warrenmq.bench.process;

import io.warrenmq.bench.load.Endpoint;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.bench.run.Timing;
import io.warrenmq.peers.Ports;
import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** {@code warren serve} as a child process, on free ports and new data. For one thread. */
public final class WarrenServer implements Closeable {
  private static final double PATIENCE_SECONDS = 60;

  private final int port = Ports.free();
  private final int httpPort = Ports.free();
  private final Scratch scratch = Scratch.create();
  private final ProcessBuilder command;
  private Process process;
  private double startSeconds;

  /** Returns once it accepts connections. */
  public WarrenServer(Settings settings, List<String> jvmOptions, String... serveOptions)
      throws IOException, InterruptedException {
    command =
        command(
            settings,
            "serve",
            "--port",
            "" + port,
            "--http-port",
            "" + httpPort,
            "--data",
            data().toString());
    command.command().addAll(List.of(serveOptions));
    List<String> options = new ArrayList<>(jvmOptions);
    options.addAll(settings.brokerJvmOptions);
    command.environment().put("JAVA_OPTS", String.join(" ", options));
    command
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()));
    process = launch();
  }

  /** A {@code warren} command on the JDK that runs this program. */
  public static ProcessBuilder command(Settings settings, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(settings.launcher.toString());
    command.command().addAll(List.of(arguments));
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return command;
  }

  private Process launch() throws IOException, InterruptedException {
    long startNanos = System.nanoTime();
    Process started = command.start();
    while (!accepts()) {
      if (!started.isAlive() || Timing.secondsSince(startNanos) > PATIENCE_SECONDS) {
        started.destroyForcibly();
        throw new IOException("warren serve did not start: " + log());
      }
      Thread.sleep(5);
    }
    startSeconds = Timing.secondsSince(startNanos);
    return started;
  }

  private boolean accepts() throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (ConnectException refused) {
      return false;
    }
  }

  /** Ends it in good order or as a crash would, and starts it on the same ports and data. */
  public void restart(boolean crash) throws IOException, InterruptedException {
    end(crash);
    process = launch();
  }

  private void end(boolean crash) throws IOException {
    if (!crash) {
      process.destroy();
      process.onExit().completeOnTimeout(process, (long) PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }
    boolean hangs = !crash && process.isAlive();
    process.destroyForcibly().onExit().join();
    if (hangs) {
      throw new IOException("warren serve did not stop: " + log());
    }
  }

  /** From its latest launch to its first connection. */
  public double startSeconds() {
    return startSeconds;
  }

  public Endpoint endpoint() {
    return Endpoint.plain(port);
  }

  public int httpPort() {
    return httpPort;
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  public Path data() {
    return scratch.folder().resolve("data");
  }

  private Path logFile() {
    return scratch.folder().resolve("log");
  }

  private String log() throws IOException {
    return Programs.tail(Files.readString(logFile()));
  }

  /** Stops it, and shows its log if that tells of trouble. */
  @Override
  public void close() throws IOException {
    try (scratch) {
      end(false);
      if (Pattern.compile("ERROR|Exception|Error").matcher(Files.readString(logFile())).find()) {
        System.err.println("The log of warren serve ends:\n" + log());
      }
    }
  }
}
