package io.warrenmq.server.cli;

import io.warrenmq.server.remote.Remote;
import io.warrenmq.server.remote.RemoteApi;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which broker a command manages, through its HTTP API. */
final class ApiOption {
  static final String VARIABLE = "WARREN_URL";

  @Mixin private BrokerOption broker = new BrokerOption();

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Its HTTP API. Without it, " + VARIABLE + " or else the URI's port plus 10000.")
  private @Nullable String url;

  Remote remote(Terminal terminal) {
    return new Remote(
        broker.uri(terminal), url != null ? url : terminal.environment().get(VARIABLE));
  }

  RemoteApi api(Terminal terminal) {
    return remote(terminal).api();
  }

  /** Empty, or a slash and the virtual host that the URI names, to end a path with. */
  String hostSuffix(Terminal terminal) {
    return remote(terminal).virtualHost().map(host -> "/" + RemoteApi.segment(host)).orElse("");
  }
}
