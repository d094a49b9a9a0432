package io.warrenmq.server.cli;

import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "purge", description = "Delete a queue's ready messages, and print their number.")
final class Purge extends Action {
  @Mixin private BrokerOption broker = new BrokerOption();

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(names = "--queue", required = true, paramLabel = "NAME", description = "The queue.")
  private String queue;

  @Override
  void run(Terminal terminal) {
    try (Warren warren = broker.connect(terminal, "warren purge")) {
      terminal.print("" + warren.admin().purge(Queue.existing(queue)));
    }
  }
}
