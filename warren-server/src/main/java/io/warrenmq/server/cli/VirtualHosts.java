package io.warrenmq.server.cli;

import io.warrenmq.server.json.Json;
import io.warrenmq.server.remote.RemoteApi;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "vhosts",
    description = "List virtual hosts, or change them.",
    subcommands = {VirtualHosts.Add.class, VirtualHosts.Delete.class})
final class VirtualHosts extends Action {
  @Mixin private ApiOption broker = new ApiOption();
  @Mixin private TableOption table = new TableOption();

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    table.print(
        terminal,
        broker.api(terminal).list("vhosts"),
        "NAME=name",
        "READY=messages_ready",
        "UNACKED=messages_unacknowledged");
  }

  /** A change to one virtual host. */
  abstract static class Change extends Action {
    @Mixin private ApiOption broker = new ApiOption();

    @SuppressWarnings("NullAway.Init") // Required.
    @Parameters(paramLabel = "NAME", description = "The virtual host.")
    private String name;

    final void send(Terminal terminal, String method) throws IOException, InterruptedException {
      broker.api(terminal).send(method, "vhosts/" + RemoteApi.segment(name), Json.write(Map.of()));
    }
  }

  @Command(name = "add", description = "Add a virtual host, in which you may do everything.")
  static final class Add extends Change {
    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(terminal, "PUT");
    }
  }

  @Command(name = "delete", description = "Delete a virtual host with all its queues and messages.")
  static final class Delete extends Change {
    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(terminal, "DELETE");
    }
  }
}
