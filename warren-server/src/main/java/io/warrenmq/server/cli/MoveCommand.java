package io.warrenmq.server.cli;

import io.warrenmq.server.move.Move;
import io.warrenmq.server.remote.Remote;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "move",
    description = "Copy definitions and then move all messages, between Warren and RabbitMQ.",
    footer = {
      "%nIf --from names a virtual host, only that one moves. Stop its consumers first. A run that is killed loses nothing, and the next goes on.",
      "%nExample:",
      "  warren move --from amqp://localhost --to amqp://admin:secret@rabbit --dry-run"
    })
final class MoveCommand extends Action {
  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--from",
      required = true,
      paramLabel = "URI",
      description = "As an administrator.")
  private String from;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(names = "--to", required = true, paramLabel = "URI", description = "As an administrator.")
  private String to;

  @Option(
      names = "--from-url",
      paramLabel = "URL",
      description = "Its HTTP API, if not at the port plus 10000.")
  private @Nullable String fromUrl;

  @Option(names = "--to-url", paramLabel = "URL", description = "Likewise.")
  private @Nullable String toUrl;

  @Option(names = "--quorum", description = "Turn queues into quorum queues where they can be.")
  private boolean quorum;

  @Option(names = "--dry-run", description = "Tell what would move, and change nothing.")
  private boolean dryRun;

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    Move move = new Move(new Remote(from, fromUrl), new Remote(to, toUrl), quorum, terminal::print);
    if (dryRun) {
      move.describe();
    } else {
      move.run();
    }
  }
}
