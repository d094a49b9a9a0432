package io.warrenmq.bench.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.bench.load.Endpoint;
import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.process.Gauges;
import io.warrenmq.bench.process.Programs;
import io.warrenmq.bench.process.Scratch;
import io.warrenmq.bench.process.WarrenServer;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.bench.run.Timing;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole programs, timed from their launch. */
public final class ToolSuite {
  private static final Queue QUEUE = Queue.durable("lines");
  private static final Duration IDLE = Duration.ofSeconds(10);

  private final Settings settings;
  private final Brokers brokers;

  public ToolSuite(Settings settings, Brokers brokers) {
    this.settings = settings;
    this.brokers = brokers;
  }

  public List<Row> rows() {
    return List.of(
        new Row("serve", this::serve),
        new Row("junit", ToolSuite::junit),
        new Row("commands", this::commands),
        new Row("listings", this::listings),
        perfTest("perftest-transient", "--autoack"),
        perfTest(
            "perftest-durable",
            "--flag",
            "persistent",
            "--confirm",
            "1000",
            "--qos",
            "1000",
            "--multi-ack-every",
            "100",
            "--queue",
            "perftest",
            "--auto-delete",
            "false"));
  }

  private void serve(Consumer<Figure> figures) throws Exception {
    try (WarrenServer server = new WarrenServer(settings, List.of())) {
      double seconds =
          Timing.median(
              5,
              () -> {
                server.restart(false);
                return server.startSeconds();
              });
      figures.accept(Figure.of("serve: launch to first connection", seconds, "s").atMost(1));
      Gauges gauges = new Gauges(server.process());
      Thread.sleep(IDLE.toMillis() / 2);
      double before = gauges.cpuSeconds();
      Thread.sleep(IDLE);
      figures.accept(
          Figure.of("serve: idle CPU", 100 * (gauges.cpuSeconds() - before) / IDLE.toSeconds(), "%")
              .atMost(1));
      figures.accept(
          Figure.of("serve: idle resident memory", gauges.residentMegabytes(), "MB").atMost(120));
    }
  }

  private static void junit(Consumer<Figure> figures) throws Exception {
    // What warren-junit brings, without the peers' 150 jars.
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                Pattern.compile(
                        "warren-(bench|junit|broker|spring-amqp)|netty|slf4j-(api|simple)-2|amqp-client|junit")
                    .asPredicate())
            .collect(Collectors.joining(File.pathSeparator));
    ProcessBuilder starts =
        Programs.jdk("java", "-cp", classPath, TestBrokerStarts.class.getName());
    for (String which : List.of("first", "later")) {
      double millis =
          Timing.median(3, () -> Programs.number(Programs.run(starts), which + " ([\\d.]+)"));
      figures.accept(
          Figure.of("junit: " + which + " broker in a JVM", millis, "ms")
              .atMost(which.equals("first") ? 400 : 20));
    }
  }

  /** The lines go to Warren, on to RabbitMQ, back again, and out. */
  private void commands(Consumer<Figure> figures) throws Exception {
    int count = settings.sized(1_000_000);
    try (Scratch scratch = Scratch.create();
        WarrenServer server = new WarrenServer(settings, List.of())) {
      String uri = server.endpoint().uri();
      String url = "http://127.0.0.1:" + server.httpPort();
      String rabbit = brokers.rabbit(false).uri();
      String rabbitUrl = "http://127.0.0.1:" + brokers.rabbitHttpPort();
      Path lines =
          Files.write(
              scratch.folder().resolve("lines"),
              IntStream.range(0, count).mapToObj("%099d"::formatted).toList());
      warren("declare", "--uri", uri, "--queue", QUEUE.name());
      ProcessBuilder send =
          WarrenServer.command(settings, "send", "--uri", uri, "--key", QUEUE.name(), "--lines")
              .redirectInput(lines.toFile());
      figures.accept(Figure.rate("send --lines", count / Timing.seconds(() -> Programs.run(send))));
      figures.accept(
          Figure.rate(
              "move to RabbitMQ",
              count
                  / Timing.seconds(() ->
                      warren(
                          "move",
                          "--from",
                          uri,
                          "--from-url",
                          url,
                          "--to",
                          rabbit,
                          "--to-url",
                          rabbitUrl))));
      figures.accept(
          Figure.rate(
              "move from RabbitMQ",
              count
                  / Timing.seconds(() ->
                      warren(
                          "move",
                          "--to",
                          uri,
                          "--to-url",
                          url,
                          "--from",
                          rabbit,
                          "--from-url",
                          rabbitUrl))));
      long startNanos = System.nanoTime();
      String received =
          warren("receive", "--uri", uri, "--queue", QUEUE.name(), "--count", "" + count);
      figures.accept(Figure.rate("receive", count / Timing.secondsSince(startNanos)));
      if (!received.equals(Files.readString(lines))) {
        throw new IOException("the lines that came out are not those that went in");
      }
    }
  }

  private void listings(Consumer<Figure> figures) throws Exception {
    try (WarrenServer server = new WarrenServer(settings, List.of());
        Warren warren = Warren.connect(server.endpoint().uri())) {
      int count = settings.sized(10_000);
      warren
          .admin()
          .declare(IntStream.range(0, count).mapToObj(n -> Queue.durable("queue-" + n)).toList());
      HttpClient http = HttpClient.newHttpClient();
      for (String path :
          List.of("api/queues", "api/queues?page=1&sort=messages", "api/overview", "metrics")) {
        HttpRequest request =
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.httpPort() + "/" + path))
                .header(
                    "Authorization",
                    "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(UTF_8)))
                .build();
        double seconds =
            Timing.median(
                9,
                () ->
                    Timing.seconds(() -> {
                      if (http.send(request, HttpResponse.BodyHandlers.ofByteArray()).statusCode()
                          != 200) {
                        throw new IOException(path + " is refused");
                      }
                    }));
        figures.accept(
            Figure.of(
                String.format(Locale.ROOT, "/%s, %,d queues", path, count), seconds * 1000, "ms"));
      }
    }
  }

  /** RabbitMQ's own load generator, as an independent check. */
  private Row perfTest(String name, String... options) {
    return new Row(
        name,
        figures -> {
          double ours = perfTest(brokers.warren(false), options);
          figures.accept(
              Figure.rate(name, ours)
                  .against(
                      "RabbitMQ classic", perfTest(brokers.rabbit(false), options), Double.NaN));
        });
  }

  private static double perfTest(Endpoint broker, String... options) throws Exception {
    ProcessBuilder command =
        Programs.jdk(
            "java",
            "-Dslf4j.provider=ch.qos.logback.classic.spi.LogbackServiceProvider",
            "-cp",
            System.getProperty("java.class.path"),
            "com.rabbitmq.perf.PerfTest");
    command.command().addAll(List.of("--uri", broker.uri(), "--size", "100", "--time", "15"));
    command.command().addAll(List.of(options));
    return Programs.number(Programs.run(command), "receiving rate avg: (\\d+)");
  }

  private String warren(String... arguments) throws IOException, InterruptedException {
    return Programs.run(WarrenServer.command(settings, arguments));
  }
}
