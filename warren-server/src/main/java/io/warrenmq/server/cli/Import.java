package io.warrenmq.server.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Add the definitions of an export: to the URI's virtual host, or else to the whole broker.")
final class Import extends Action {
  @Mixin private ApiOption broker = new ApiOption();

  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "FILE", description = "As Warren or RabbitMQ exports it.")
  private Path file;

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    broker
        .api(terminal)
        .send("POST", "definitions" + broker.hostSuffix(terminal), InputFiles.definitions(file));
  }
}
