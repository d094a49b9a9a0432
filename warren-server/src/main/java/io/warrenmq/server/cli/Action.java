package io.warrenmq.server.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command. It fails by throwing, and the exception's message is the one line that users see. */
abstract class Action implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  CommandSpec spec;

  abstract void run(Terminal terminal) throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    run(terminalOf(spec));
    return 0;
  }

  static Terminal terminalOf(CommandSpec command) {
    return ((Cli) command.root().userObject()).terminal;
  }
}
