package io.warrenmq.server.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command. It fails by throwing, and the exception's message is the one line that users see. */
abstract class Action implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  CommandSpec spec;

  abstract void run(Terminal terminal) throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    refuseOptionsOfParent();
    run(terminalOf(spec));
    return 0;
  }

  /** Only the last command runs, so an earlier --uri would leave it on the default broker. */
  private void refuseOptionsOfParent() {
    List<OptionSpec> misplaced = spec.parent().commandLine().getParseResult().matchedOptions();
    if (!misplaced.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(),
          misplaced.getFirst().longestName()
              + " has no effect here: options go after '"
              + spec.name()
              + "'");
    }
  }

  static Terminal terminalOf(CommandSpec command) {
    return ((Cli) command.root().userObject()).terminal;
  }
}
