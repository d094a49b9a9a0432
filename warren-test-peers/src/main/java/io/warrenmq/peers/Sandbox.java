package io.warrenmq.peers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The folder, Erlang cookie and port mapper that the nodes of one cluster share, and the owner of
 * their processes. It closes itself when the JVM exits.
 */
final class Sandbox implements AutoCloseable {
  private final Installation installation = Installation.assume();
  private final int epmdPort = Ports.free();
  private final List<Process> processes = new ArrayList<>();
  private final Path home;
  private boolean closed;

  Sandbox() {
    try {
      home = Files.createTempDirectory("warren-rabbitmq-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "rabbitmq-cleanup"));
    // Left to itself, Erlang would start a port mapper that outlives the node.
    Process epmd = start(command("epmd", List.of()).redirectOutput(Redirect.DISCARD));
    if (!Processes.await(epmd, () -> Ports.accepts(epmdPort))) {
      throw new IllegalStateException("epmd did not start on port " + epmdPort);
    }
  }

  Path home() {
    return home;
  }

  ProcessBuilder command(String program, List<String> arguments) {
    ProcessBuilder command = installation.command(program, arguments).directory(home.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "HOME", home.toString(),
                "LC_ALL", "C.UTF-8",
                "ERL_EPMD_ADDRESS", "127.0.0.1",
                "ERL_EPMD_PORT", Integer.toString(epmdPort),
                "ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"));
    return command;
  }

  synchronized Process start(ProcessBuilder command) {
    if (closed) {
      throw new IllegalStateException("This RabbitMQ is closed");
    }
    Process process = Processes.start(command);
    processes.add(0, process);
    return process;
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    processes.forEach(Processes::kill);
    Processes.deleteFolder(home);
  }
}
