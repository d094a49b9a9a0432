package io.warrenmq.peers.rocketmq;

import static java.util.Map.entry;

import io.warrenmq.peers.Ports;
import io.warrenmq.peers.Processes;
import io.warrenmq.peers.TestCertificates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A RocketMQ name server and its brokers, as child JVMs on free loopback ports. No process or file
 * outlives {@link #close} or the JVM. Thread-safe.
 */
public final class RocketMq implements AutoCloseable {
  private static @Nullable RocketMq shared;

  private final Options options;
  private final Path home;
  private final int port = Ports.free();
  private final Server nameServer;
  private final List<Server> brokers;

  private RocketMq(Options options) {
    this.options = options;
    try {
      home = Files.createTempDirectory("warren-rocketmq-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    nameServer =
        new Server(
            "namesrv",
            home.resolve("namesrv"),
            Map.of(
                "bindAddress", "127.0.0.1",
                "listenPort", Integer.toString(port),
                // Otherwise it dials itself on an address that is not loopback.
                "scanAvailableNameSrv", "false"),
            // Brokers register without TLS.
            jvmOptions("-Xmx128m", "permissive"));
    brokers = IntStream.range(0, options.brokers).mapToObj(this::broker).toList();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "rocketmq-cleanup"));
  }

  /** Returns this JVM's common servers. Use names of your own on them, and do not stop them. */
  public static synchronized RocketMq shared() {
    if (shared == null) {
      shared = start(options());
    }
    return shared;
  }

  /** Returns the options of one plain broker that starts quickly. */
  public static Options options() {
    return new Options(Map.of(), 1, false, null);
  }

  /** Starts the servers, and returns when the name server knows the brokers. */
  public static RocketMq start(Options options) {
    RocketMq servers = new RocketMq(options);
    try {
      servers.nameServer.start();
      servers.brokers.forEach(Server::start);
      return servers;
    } catch (RuntimeException e) {
      servers.close();
      throw e;
    }
  }

  /** Returns {@code host:port}, as RocketMQ's own clients take it. */
  public String nameServer() {
    return "127.0.0.1:" + port;
  }

  /** Returns what {@code Warren.connect} takes, without access keys. */
  public URI uri() {
    return URI.create((options.tls == null ? "rocketmq://" : "rocketmqs://") + nameServer());
  }

  /** Ends a broker, counted from 0, with no chance to clean up. */
  public void killBroker(int index) {
    brokers.get(index).kill();
  }

  /** Starts a killed broker again, with its port and data. */
  public void startBroker(int index) {
    brokers.get(index).start();
  }

  @Override
  public synchronized void close() {
    brokers.forEach(Server::kill);
    nameServer.kill();
    if (Files.exists(home)) {
      Processes.deleteFolder(home);
    }
  }

  private Server broker(int index) {
    Path folder = home.resolve("broker" + index);
    Map<String, String> properties =
        new HashMap<>(
            Map.ofEntries(
                entry("brokerName", "broker-" + index),
                entry("namesrvAddr", nameServer()),
                entry("bindAddress", "127.0.0.1"),
                entry("brokerIP1", "127.0.0.1"),
                entry("brokerIP2", "127.0.0.1"),
                // It also listens two ports below.
                entry("listenPort", Integer.toString(Ports.freeRange(3) + 2)),
                entry("storePathRootDir", folder.resolve("store").toString()),
                entry("mappedFileSizeCommitLog", "67108864"),
                entry("mappedFileSizeConsumeQueue", "600000"),
                entry("mappedFileSizeTimerLog", "4194304"),
                entry("maxHashSlotNum", "10000"),
                entry("maxIndexNum", "400000"),
                entry("enablePropertyFilter", "true"),
                entry("transactionTimeOut", "1000"),
                entry("transactionCheckInterval", "2000"),
                entry("transactionOpBatchInterval", "100"),
                entry("waitTimeMillsInSendQueue", "5000"),
                entry("diskMaxUsedSpaceRatio", "95"),
                entry("diskSpaceWarningLevelRatio", "100"),
                entry("diskSpaceCleanForciblyRatio", "100")));
    options.properties.forEach(
        (name, value) -> properties.put(name, value.replace("{index}", Integer.toString(index))));
    return new Server("broker", folder, properties, jvmOptions("-Xmx768m", "enforcing"));
  }

  private List<String> jvmOptions(String heap, String tlsMode) {
    List<String> all = new ArrayList<>(List.of(heap, "-Drocketmq.namesrv.addr=" + nameServer()));
    if (!options.fullSpeed) {
      all.add("-XX:TieredStopAtLevel=1");
    }
    TestCertificates tls = options.tls;
    all.add("-Dtls.server.mode=" + (tls == null ? "disabled" : tlsMode));
    if (tls != null) {
      all.add("-Dtls.test.mode.enable=false");
      all.add("-Dtls.server.certPath=" + tls.serverCertificate());
      all.add("-Dtls.server.keyPath=" + tls.serverKey());
    }
    return all;
  }

  /** How to start. Immutable: each method returns a copy. */
  public static final class Options {
    private final Map<String, String> properties;
    private final int brokers;
    private final boolean fullSpeed;
    private final @Nullable TestCertificates tls;

    private Options(
        Map<String, String> properties,
        int brokers,
        boolean fullSpeed,
        @Nullable TestCertificates tls) {
      this.properties = properties;
      this.brokers = brokers;
      this.fullSpeed = fullSpeed;
      this.tls = tls;
    }

    /** Sets a property of every broker. {@code {index}} in the value stands for the broker's. */
    public Options property(String name, String value) {
      Map<String, String> more = new HashMap<>(properties);
      more.put(name, value);
      return new Options(more, brokers, fullSpeed, tls);
    }

    /** Starts this many masters. */
    public Options brokers(int count) {
      return new Options(properties, count, fullSpeed, tls);
    }

    /** Lets the servers use the optimizing compiler, as a benchmark must. */
    public Options fullSpeed() {
      return new Options(properties, brokers, true, tls);
    }

    /** Has the brokers speak nothing but TLS. */
    public Options tls(TestCertificates certificates) {
      return new Options(properties, brokers, fullSpeed, certificates);
    }

    /** Has the brokers ask for these access keys, which may do everything. */
    public Options accessKeys(String accessKey, String secretKey) {
      String providers = "org.apache.rocketmq.auth.authentication.provider.";
      return property("authenticationEnabled", "true")
          .property("authenticationProvider", providers + "DefaultAuthenticationProvider")
          .property(
              "authenticationMetadataProvider", providers + "LocalAuthenticationMetadataProvider")
          .property(
              "initAuthenticationUser",
              "{\"username\":\"" + accessKey + "\",\"password\":\"" + secretKey + "\"}");
    }
  }
}
