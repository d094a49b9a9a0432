package io.warrenmq.server.cli;

import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description =
        "Send parked and dead-lettered messages back to where they failed, and print their number.")
final class Replay extends Action {
  @Mixin private BrokerOption broker = new BrokerOption();

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--queue",
      required = true,
      paramLabel = "NAME",
      description = "Where they wait, such as mail.parked.")
  private String queue;

  @Override
  void run(Terminal terminal) throws IOException {
    try (Warren warren = broker.connect(terminal, "warren replay")) {
      Queue holder = Queue.existing(queue);
      warren.admin().declare(holder);
      long replayed = warren.admin().parkedIn(holder).replay();
      if (replayed == 0 && !warren.admin().parked(holder).list(1).isEmpty()) {
        throw new IOException(
            "what failed in '%1$s' waits in '%1$s.parked'; give that as --queue".formatted(queue));
      }
      terminal.print("" + replayed);
    }
  }
}
