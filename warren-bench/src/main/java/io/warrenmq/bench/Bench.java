package io.warrenmq.bench;

import io.warrenmq.bench.broker.BrokerSuite;
import io.warrenmq.bench.client.ClientSuite;
import io.warrenmq.bench.client.RocketSuite;
import io.warrenmq.bench.client.StarterSuite;
import io.warrenmq.bench.process.Brokers;
import io.warrenmq.bench.process.Programs;
import io.warrenmq.bench.report.Chart;
import io.warrenmq.bench.report.Line;
import io.warrenmq.bench.report.Results;
import io.warrenmq.bench.report.Tables;
import io.warrenmq.bench.run.Figure;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.bench.scale.ScaleSuite;
import io.warrenmq.bench.tools.ToolSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the chosen rows, and prints each figure beside its goal. */
@Command(
    name = "warren-bench/run",
    description = "Measures Warren beside its peers. Exits with 1 if a row fails or falls short.")
public final class Bench implements Callable<Integer> {
  private static final Map<String, String> CHARTS =
      Map.of(
          "broker", "Warren's broker beside RabbitMQ",
          "client", "Warren's client beside Spring AMQP");

  @Parameters(
      paramLabel = "NAME",
      description = "A suite, a row or SUITE/ROW, where * is any text (default: all).")
  List<String> names = new ArrayList<>();

  @Option(names = "--list", description = "Name the chosen rows and run none.")
  boolean list;

  @Option(
      names = "--out",
      description = "Where results.tsv and the charts go (default: ${DEFAULT-VALUE}).")
  Path out = Path.of("warren-bench", "target", "results");

  @Option(
      names = "--fill",
      paramLabel = "PAGE",
      description =
          "Run nothing, and put the results so far into this page, with the charts beside it.")
  @Nullable Path page;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this text.")
  boolean help;

  @Mixin Settings settings = new Settings();

  Bench() {}

  public static void main(String[] arguments) {
    // PerfTest brings a second one.
    System.setProperty("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
    Programs.endAllAtExit();
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  private Map<String, List<Row>> suites(Brokers brokers) {
    Map<String, List<Row>> suites = new LinkedHashMap<>();
    suites.put("broker", new BrokerSuite(settings, brokers).rows());
    suites.put("client", new ClientSuite(settings, brokers).rows());
    suites.put("starter", new StarterSuite(settings, brokers).rows());
    suites.put("rocketmq", new RocketSuite(settings, brokers).rows());
    suites.put("tools", new ToolSuite(settings, brokers).rows());
    suites.put("scale", new ScaleSuite(settings).rows());
    suites.put("soak", new ScaleSuite(settings).soakRows());
    return suites;
  }

  @Override
  public Integer call() throws IOException {
    Results results = new Results(Files.createDirectories(out).resolve("results.tsv"));
    if (page != null) {
      Files.writeString(page, Tables.fill(Files.readString(page), results.lines()));
      drawCharts(results, page.toAbsolutePath().resolveSibling("performance"));
      return 0;
    }
    Brokers brokers = new Brokers(settings);
    Selection selection = new Selection(suites(brokers), names);
    if (!selection.unknownNames().isEmpty()) {
      System.err.println("No suite or row is named " + selection.unknownNames() + "; see --list.");
      return 2;
    }
    if (list) {
      selection
          .rows()
          .forEach(
              (suite, rows) -> rows.forEach(row -> System.out.println(suite + "/" + row.name())));
      return 0;
    }
    Runner runner = new Runner(results, System.out);
    for (Map.Entry<String, List<Row>> suite : selection.rows().entrySet()) {
      // What one suite leaves in a broker must not slow the next.
      try (brokers) {
        runner.run(suite.getKey(), suite.getValue());
      }
    }
    drawCharts(results, out);
    return runner.sumUp() ? 0 : 1;
  }

  private static void drawCharts(Results results, Path folder) throws IOException {
    for (Map.Entry<String, String> chart : CHARTS.entrySet()) {
      List<Figure> figures =
          results.lines().stream()
              .filter(line -> line.suite().equals(chart.getKey()))
              .map(Line::figure)
              .filter(figure -> !figure.peer().isEmpty())
              .toList();
      if (!figures.isEmpty()) {
        Files.writeString(
            Files.createDirectories(folder).resolve(chart.getKey() + ".svg"),
            Chart.svg(chart.getValue(), figures));
      }
    }
  }
}
