package io.warrenmq.server.cli;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.RepairReport;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "repair",
    description =
        "Save what is readable in a damaged data directory, keeping its files as they were.")
final class Repair extends Action {
  @Option(names = "--data", paramLabel = "DIR", description = "No broker may be using it.")
  private Path data = Path.of("warren-data");

  @Override
  void run(Terminal terminal) {
    RepairReport report = Broker.repair(data);
    report.findings().forEach(terminal::print);
    terminal.print(
        report
            .original()
            .map(kept ->
                "Messages saved: "
                    + report.savedMessages()
                    + ", lost: "
                    + report.lostMessages()
                    + ". The old files are in "
                    + kept)
            .orElse("Nothing is damaged in " + data));
  }
}
