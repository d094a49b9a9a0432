package io.warrenmq.server.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "queues",
    description = "List queues: those of the URI's virtual host, or else all.")
final class Queues extends Action {
  @Mixin private ApiOption broker = new ApiOption();
  @Mixin private TableOption table = new TableOption();

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    table.print(
        terminal,
        broker.api(terminal).list("queues" + broker.hostSuffix(terminal)),
        "VHOST=vhost",
        "NAME=name",
        "TYPE=type",
        "READY=messages_ready",
        "UNACKED=messages_unacknowledged",
        "CONSUMERS=consumers");
  }
}
