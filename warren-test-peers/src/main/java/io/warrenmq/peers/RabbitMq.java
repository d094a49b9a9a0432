package io.warrenmq.peers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A real RabbitMQ node on free loopback ports, with the user {@code guest}/{@code guest}.
 *
 * <p>It is looked for under {@code RABBITMQ_PREFIX}, else in the cache folder that {@code .ci/run}
 * fills, else on {@code PATH}; nothing is installed. Where there is none, starting one aborts the
 * calling test as a failed assumption does. No process or file outlives {@link #close} or the JVM.
 * Thread-safe.
 */
public final class RabbitMq implements AutoCloseable {
  private static @Nullable RabbitMq shared;

  private final Sandbox sandbox;
  private final Options options;
  private final int port = Ports.free();
  private final int tlsPort = Ports.free();
  private final int managementPort = Ports.free();
  private final int distributionPort = Ports.free();
  private final RabbitManagement management = new RabbitManagement(managementPort);
  private final Path folder;
  private @Nullable Process process;

  RabbitMq(Sandbox sandbox, Options options) {
    this.sandbox = sandbox;
    this.options = options;
    this.folder = sandbox.home().resolve("node" + port);
  }

  /**
   * Returns this JVM's common node. Keep to a {@link #freshVirtualHost} on it, and start a node of
   * your own to stop it.
   */
  public static synchronized RabbitMq shared() {
    if (shared == null) {
      shared = start(options());
    }
    return shared;
  }

  /** Returns the options of a plain node. */
  public static Options options() {
    return new Options(Map.of(), List.of(), null);
  }

  /** Starts a node and returns when it accepts connections. */
  public static RabbitMq start(Options options) {
    RabbitMq node = new RabbitMq(new Sandbox(), options);
    node.start();
    return node;
  }

  /** Starts a stopped node again, with its ports and data, and waits until it is ready. */
  public synchronized void start() {
    if (process != null && process.isAlive()) {
      throw new IllegalStateException(nodeName() + " is running");
    }
    try {
      writeConfiguration();
      Path log = folder.resolve("log");
      Process started = sandbox.start(serverCommand().redirectOutput(Redirect.to(log.toFile())));
      process = started;
      // The AMQP listeners open last.
      if (!Processes.await(
          started, () -> Ports.accepts(port) && (options.tls == null || Ports.accepts(tlsPort)))) {
        Processes.kill(started);
        throw new IllegalStateException("RabbitMQ did not start:\n" + Files.readString(log));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Shuts the node down in good order and keeps its data. */
  public synchronized void stop() {
    if (process != null) {
      process.destroy();
      CompletableFuture<Process> exit = process.onExit();
      exit.orTimeout(Processes.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }
  }

  /** Ends the node as {@code kill -9} does and keeps its data. */
  public synchronized void kill() {
    if (process != null) {
      Processes.kill(process);
    }
  }

  /** Stops the node and starts it again. */
  public synchronized void restart() {
    stop();
    start();
  }

  /** Runs {@code rabbitmqctl} against the node, which takes a second, and returns its output. */
  public String ctl(String... arguments) {
    List<String> all = new ArrayList<>(List.of("--quiet", "--node", nodeName()));
    all.addAll(List.of(arguments));
    return Processes.run(sandbox.command("rabbitmqctl", all));
  }

  /** Raises or clears the memory alarm, which blocks every publisher on the node. */
  public void memoryAlarm(boolean raised) {
    ctl("set_vm_memory_high_watermark", raised ? "0" : "0.6");
  }

  /** Returns the address of the default virtual host, with credentials. */
  public URI uri() {
    return uri("/");
  }

  /** Returns the address of a virtual host, with credentials. */
  public URI uri(String virtualHost) {
    return URI.create(
        "amqp://guest:guest@127.0.0.1:" + port + "/" + RabbitManagement.segment(virtualHost));
  }

  /** Creates an empty virtual host that is open to {@code guest} and returns its address. */
  public URI freshVirtualHost() {
    String name = "test-" + UUID.randomUUID();
    management.createVirtualHost(name);
    return uri(name);
  }

  /** Returns the AMQP port. */
  public int port() {
    return port;
  }

  /** Returns the AMQPS port, which is open if the node was started with {@link Options#tls}. */
  public int tlsPort() {
    return tlsPort;
  }

  /** Returns the port of the HTTP API. */
  public int managementPort() {
    return managementPort;
  }

  /** Returns a client of the HTTP API. */
  public RabbitManagement management() {
    return management;
  }

  /** Returns the Erlang node name. */
  public String nodeName() {
    return "peer" + port + "@localhost";
  }

  /** Returns the Erlang VM of a running node, for measuring it. */
  public synchronized ProcessHandle process() {
    if (process == null) {
      throw new IllegalStateException(nodeName() + " has not been started");
    }
    return process.toHandle();
  }

  /** Ends the node, or its whole cluster, and deletes the data. The shared node stays. */
  @Override
  public void close() {
    synchronized (RabbitMq.class) {
      if (equals(shared)) {
        return;
      }
    }
    sandbox.close();
  }

  private void writeConfiguration() throws IOException {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("listeners.tcp.1", "127.0.0.1:" + port);
    settings.put("management.tcp.ip", "127.0.0.1");
    settings.put("management.tcp.port", Integer.toString(managementPort));
    settings.put("log.console", "true");
    settings.put("log.console.level", "warning");
    settings.put("log.file", "false");
    if (options.tls != null) {
      settings.put("listeners.ssl.1", "127.0.0.1:" + tlsPort);
      settings.put("ssl_options.cacertfile", options.tls.authority().toString());
      settings.put("ssl_options.certfile", options.tls.serverCertificate().toString());
      settings.put("ssl_options.keyfile", options.tls.serverKey().toString());
    }
    settings.putAll(options.settings);
    Files.createDirectories(folder);
    Files.write(
        folder.resolve("rabbitmq.conf"),
        settings.entrySet().stream().map(it -> it.getKey() + " = " + it.getValue()).toList());
    Files.writeString(folder.resolve("plugins"), "[rabbitmq_management].");
  }

  private ProcessBuilder serverCommand() {
    ProcessBuilder command = sandbox.command("rabbitmq-server", options.erlangArguments);
    command
        .environment()
        .putAll(
            Map.of(
                // The start script then becomes the Erlang VM instead of standing in front of it.
                "RUNNING_UNDER_SYSTEMD", "true",
                "RABBITMQ_NODENAME", nodeName(),
                "RABBITMQ_DIST_PORT", Integer.toString(distributionPort),
                "RABBITMQ_CONFIG_FILE", folder.resolve("rabbitmq.conf").toString(),
                "RABBITMQ_ENABLED_PLUGINS_FILE", folder.resolve("plugins").toString(),
                "RABBITMQ_MNESIA_BASE", folder.resolve("data").toString(),
                "RABBITMQ_LOG_BASE", folder.toString()));
    return command;
  }

  /**
   * How a node differs from a plain one. Immutable. A plain node has RabbitMQ's own defaults, under
   * which idle schedulers sleep rather than spin, so it also serves for benchmarks.
   */
  public static final class Options {
    private final Map<String, String> settings;
    private final List<String> erlangArguments;

    private final @Nullable TestCertificates tls;

    private Options(
        Map<String, String> settings,
        List<String> erlangArguments,
        @Nullable TestCertificates tls) {
      this.settings = settings;
      this.erlangArguments = erlangArguments;
      this.tls = tls;
    }

    /** Adds a line to {@code rabbitmq.conf}, such as {@code channel_max} or {@code heartbeat}. */
    public Options config(String key, Object value) {
      Map<String, String> all = new LinkedHashMap<>(settings);
      all.put(key, value.toString());
      return new Options(all, erlangArguments, tls);
    }

    /**
     * Sets a variable of the {@code rabbit} application to an Erlang term. {@code consumer_timeout}
     * is checked only once a {@code channel_tick_interval}, which is a minute unless set here.
     */
    public Options advanced(String key, Object term) {
      return new Options(settings, append(erlangArguments, "-rabbit", key, term.toString()), tls);
    }

    /** Opens {@link RabbitMq#tlsPort} with these certificates. */
    public Options tls(TestCertificates certificates) {
      return new Options(settings, erlangArguments, certificates);
    }

    private static List<String> append(List<String> list, String... more) {
      List<String> all = new ArrayList<>(list);
      all.addAll(List.of(more));
      return all;
    }
  }
}
