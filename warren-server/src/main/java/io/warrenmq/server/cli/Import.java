package io.warrenmq.server.cli;

import io.warrenmq.server.http.HttpLimits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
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
    broker.api(terminal).send("POST", "definitions" + broker.hostSuffix(terminal), read(file));
  }

  static byte[] read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] json = in.readNBytes(HttpLimits.LARGE_BODY_BYTES + 1);
      if (json.length > HttpLimits.LARGE_BODY_BYTES) {
        throw new IOException(
            file + " is larger than " + (HttpLimits.LARGE_BODY_BYTES >> 20) + " MiB");
      }
      return json;
    }
  }
}
