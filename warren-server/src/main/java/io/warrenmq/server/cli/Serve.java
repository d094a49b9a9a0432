package io.warrenmq.server.cli;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.BrokerBuilder;
import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.Tls;
import io.warrenmq.server.api.Api;
import io.warrenmq.server.http.WebServer;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.JsonException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "serve",
    description = "Run the broker, with its HTTP API and web console.",
    footer =
        "%nAn option such as --http-port can also be the variable WARREN_HTTP_PORT, or the line"
            + " http-port=15672 in the --config file. The command line wins, then the variable.",
    defaultValueProvider = Settings.class)
final class Serve extends Action {
  @Option(names = "--port", paramLabel = "PORT", description = "For AMQP; 0 takes a free one.")
  private int port = 5672;

  @Option(names = "--http-port", paramLabel = "PORT", description = "For the API and the console.")
  private int httpPort = 15672;

  @Option(names = "--bind", paramLabel = "ADDRESS", description = "0.0.0.0 listens on all.")
  private String bind = "127.0.0.1";

  @Option(names = "--data", paramLabel = "DIR", description = "Made if it is missing.")
  private Path data = Path.of("warren-data");

  @Option(names = "--config", paramLabel = "FILE", description = "Options as key=value lines.")
  @Nullable Path config;

  @Option(
      names = "--definitions",
      paramLabel = "FILE",
      description = "An export of Warren or RabbitMQ, to import at each start.")
  private @Nullable Path definitions;

  @Option(
      names = "--no-guest",
      description = "Do not give a broker without users guest/guest, who can use loopback only.")
  private boolean noGuest;

  @Option(
      names = "--http-host",
      paramLabel = "NAME",
      split = ",",
      description = "Host names, beside localhost, by which HTTP may be reached over loopback.")
  private @Nullable List<String> httpHosts;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "A PEM certificate chain. Both ports then speak only TLS.")
  private @Nullable Path certificate;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its key, as PKCS #8 PEM.")
  private @Nullable Path key;

  @Option(
      names = "--tls-client-ca",
      paramLabel = "FILE",
      description = "On both ports, demand a certificate signed by one of these.")
  private @Nullable Path clientAuthorities;

  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    Tls tls = tls();
    InetSocketAddress httpAddress = new InetSocketAddress(bind, httpPort);
    BrokerBuilder builder = Broker.builder().dataDirectory(data).bind(bind).port(port);
    limits.applyTo(builder.guestUser(!noGuest));
    if (definitions != null) {
      builder.definitions(read(definitions));
    }
    if (tls != null) {
      builder.tls(tls);
    }
    String novelty = Files.exists(data) ? "" : " (new)";
    CountDownLatch stop = new CountDownLatch(1);
    CountDownLatch stopped = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(stop, stopped), "warren-stop"));
    try (Broker broker = builder.start();
        WebServer web =
            WebServer.start(
                broker,
                Api.of(broker),
                httpAddress,
                tls,
                httpHosts == null ? List.of() : httpHosts)) {
      String login = broker.uri().getRawUserInfo() + "@";
      terminal.print("Warren is ready at " + broker.uri().toString().replace(login, ""));
      terminal.print("Console and API at " + web.url());
      terminal.print("Data in " + broker.dataDirectory().toAbsolutePath() + novelty);
      stop.await();
    } finally {
      stopped.countDown();
    }
  }

  private static Definitions read(Path file) throws IOException {
    try {
      return DefinitionsReader.read(InputFiles.definitions(file), null);
    } catch (JsonException unfit) {
      throw new IOException(file + ": " + unfit.getMessage(), unfit);
    }
  }

  /** The JVM ends when its hooks have, so this one waits until the broker has closed. */
  private static void stop(CountDownLatch stop, CountDownLatch stopped) {
    stop.countDown();
    try {
      stopped.await();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private @Nullable Tls tls() {
    if (certificate != null && key != null) {
      return new Tls(certificate, key, clientAuthorities);
    }
    if (certificate != null || key != null || clientAuthorities != null) {
      throw new ParameterException(spec.commandLine(), "TLS needs both --tls-cert and --tls-key");
    }
    return null;
  }
}
