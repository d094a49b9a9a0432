package io.warrenmq.server.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import io.warrenmq.client.Warren;
import io.warrenmq.client.Queue;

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
