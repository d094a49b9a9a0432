package io.warrenmq.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command line. It exits with 0, with 1 for a failure, or with 2 for a wrong use. */
@Command(
    name = "warren",
    description = "Messaging that loses nothing by default.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true,
    scope = ScopeType.INHERIT)
public final class Cli {
  /** In the order of the help. Each extends {@link Action}, or only groups others. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          Serve.class,
          Send.class,
          Receive.class,
          Queues.class,
          Declare.class,
          Purge.class,
          Replay.class,
          Users.class,
          VirtualHosts.class,
          Export.class,
          Import.class,
          MoveCommand.class,
          Repair.class,
          Completion.class);

  final Terminal terminal;

  private Cli(Terminal terminal) {
    this.terminal = terminal;
  }

  public static int run(Terminal terminal, String... arguments) {
    CommandLine line = parser(terminal, arguments.length == 0 ? "" : arguments[0]);
    PrintWriter out = new PrintWriter(new OutputStreamWriter(terminal.out(), UTF_8));
    line.setOut(out);
    // A body may start with @.
    line.setExpandAtFiles(false);
    line.setCaseInsensitiveEnumValuesAllowed(true);
    line.setParameterExceptionHandler((wrong, _) -> misused(terminal, wrong));
    line.setExecutionExceptionHandler((failure, _, _) -> failed(terminal, failure));
    String version = Cli.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("Warren " + Objects.requireNonNullElse(version, "unreleased"));
    int status = line.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
    out.flush();
    return status;
  }

  /** With only the named command, if there is one: reading the others would delay its start. */
  static CommandLine parser(Terminal terminal, String name) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> command.getAnnotation(Command.class).name().equals(name))
            .toList();
    CommandLine line = new CommandLine(new Cli(terminal));
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    return line;
  }

  private static int misused(Terminal terminal, ParameterException wrong) {
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    // The parser quotes what it could not place, which may be a URI with its password.
    String problem = describe(wrong).replaceAll("://.*@", "://***@");
    if (wrong instanceof UnmatchedArgumentException unknown
        && !unknown.getSuggestions().isEmpty()) {
      problem += "; did you mean " + unknown.getSuggestions().getFirst() + "?";
    }
    terminal.remark("warren: " + problem + " (see " + command + " --help)");
    return CommandLine.ExitCode.USAGE;
  }

  private static int failed(Terminal terminal, Exception failure) {
    terminal.remark("warren: " + describe(failure));
    return CommandLine.ExitCode.SOFTWARE;
  }

  static String describe(Throwable failure) {
    return switch (failure) {
      case NoSuchFileException missing -> "there is no file " + missing.getFile();
      case AccessDeniedException denied -> "no permission for the file " + denied.getFile();
      default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }

  @Command(
      name = "completion",
      description = "Print a script that completes commands in bash and zsh.",
      footer = "%nUse it with: source <(warren completion)")
  static final class Completion extends Action {
    @Override
    void run(Terminal terminal) {
      terminal.write(AutoComplete.bash("warren", parser(terminal, "")));
    }
  }
}
