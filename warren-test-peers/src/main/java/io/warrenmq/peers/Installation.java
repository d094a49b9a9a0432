package io.warrenmq.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Where this machine keeps RabbitMQ and Erlang. */
record Installation(List<Path> searchPath) {
  private static final String MISSING =
      "Skipping the RabbitMQ half of these tests: no rabbitmq-server and epmd under"
          + " RABBITMQ_PREFIX, in the cache folder that .ci/run fills, or on PATH.";
  private static final AtomicBoolean announced = new AtomicBoolean();

  private static Optional<Installation> find() {
    Path cache =
        environment("XDG_CACHE_HOME")
            .map(Path::of)
            .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    Path prefix =
        environment("RABBITMQ_PREFIX").map(Path::of).orElse(cache.resolve("rabbitmq-4.2.5"));
    Stream<Path> path =
        environment("PATH").stream()
            .flatMap(folders -> Stream.of(folders.split(File.pathSeparator)))
            .map(Path::of);
    Installation installation =
        new Installation(
            Stream.concat(
                    Stream.of(
                        prefix.resolve("lib/rabbitmq/sbin"),
                        prefix.resolve("sbin"),
                        prefix.resolve("bin")),
                    path)
                .toList());
    return installation
        .lookUp("rabbitmq-server")
        .flatMap(_ -> installation.lookUp("epmd"))
        .map(_ -> installation);
  }

  /** Returns the installation, or aborts the calling test as a failed assumption does. */
  static Installation assume() {
    return find()
        .orElseThrow(() -> {
          if (announced.compareAndSet(false, true)) {
            // Maven sends System.err to a report file; this line is for the console.
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8).println(MISSING);
          }
          return new TestAbortedException(MISSING);
        });
  }

  ProcessBuilder command(String program, List<String> arguments) {
    Path file =
        lookUp(program).orElseThrow(() -> new IllegalStateException(program + " is not installed"));
    ProcessBuilder command = new ProcessBuilder(file.toString());
    command.command().addAll(arguments);
    command.environment().keySet().removeIf(name -> name.startsWith("RABBITMQ_"));
    command
        .environment()
        .put(
            "PATH",
            searchPath.stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)));
    return command;
  }

  private Optional<Path> lookUp(String program) {
    return searchPath.stream()
        .map(folder -> folder.resolve(program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static Optional<String> environment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
