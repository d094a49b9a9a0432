package io.warrenmq.server.cli;

import io.warrenmq.client.Warren;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which broker a command sends to or receives from. */
final class BrokerOption {
  static final String VARIABLE = "WARREN_URI";
  private static final String LOCAL = "amqp://guest:guest@127.0.0.1:5672";

  @Option(
      names = "--uri",
      paramLabel = "URI",
      description = "The broker. Without it, " + VARIABLE + " or else " + LOCAL + ".")
  private @Nullable String uri;

  Warren connect(Terminal terminal, String clientName) {
    return Warren.builder(uri(terminal)).name(clientName).connect();
  }

  String uri(Terminal terminal) {
    return uri != null ? uri : terminal.environment().getOrDefault(VARIABLE, LOCAL);
  }
}
