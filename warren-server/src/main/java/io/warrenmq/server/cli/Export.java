package io.warrenmq.server.cli;

import io.warrenmq.server.json.Json;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "export",
    description =
        "Print the definitions as JSON: those of the URI's virtual host, or else all, password hashes included.")
final class Export extends Action {
  @Mixin private ApiOption broker = new ApiOption();

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    terminal.write(
        Json.indented(
            broker.api(terminal).get("definitions" + broker.hostSuffix(terminal)).values()));
  }
}
