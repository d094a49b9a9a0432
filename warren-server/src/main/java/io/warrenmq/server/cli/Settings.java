package io.warrenmq.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Fills the options that the command line leaves out: from the environment, else from a file. */
final class Settings implements IDefaultValueProvider {
  private static final String PREFIX = "WARREN_";
  private static final String FILE_OPTION = "config";
  private static final Set<String> OF_OTHER_COMMANDS =
      Set.of(BrokerOption.VARIABLE, ApiOption.VARIABLE);

  private @Nullable Map<String, String> byOption;

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    CommandSpec command = argument.command();
    if (!(argument instanceof OptionSpec option)
        || command.commandLine().getParseResult().isUsageHelpRequested()) {
      return null;
    }
    if (byOption == null) {
      byOption = read(command);
    }
    return byOption.get(option.longestName().substring("--".length()));
  }

  private static Map<String, String> read(CommandSpec command) {
    Map<String, String> variables = new HashMap<>();
    new TreeMap<>(Action.terminalOf(command).environment())
        .forEach((name, value) -> {
          if (name.startsWith(PREFIX) && !OF_OTHER_COMMANDS.contains(name)) {
            String key = name.substring(PREFIX.length()).toLowerCase(Locale.ROOT);
            put(variables, key.replace('_', '-'), value, "the variable " + name, command);
          }
        });
    Path given = command.findOption(FILE_OPTION).getValue();
    String file = given != null ? given.toString() : variables.get(FILE_OPTION);
    Map<String, String> values = file == null ? new HashMap<>() : readFile(Path.of(file), command);
    values.putAll(variables);
    return values;
  }

  private static Map<String, String> readFile(Path file, CommandSpec command) {
    Map<String, String> values = new HashMap<>();
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(InputFiles.config(file))).toString();
      // Line by line, so that a key that comes twice is seen.
      for (String line : text.lines().toList()) {
        Properties entry = new Properties();
        // A backslash is part of a Windows path here, not an escape.
        entry.load(new StringReader(line.replace("\uFEFF", "").replace("\\", "\\\\")));
        for (String key : entry.stringPropertyNames()) {
          String source = "the key '" + key + "' in " + file;
          String value = entry.getProperty(key).strip();
          if (value.matches("[\"'].*|.*\\s#.*") || key.equals(FILE_OPTION)) {
            throw new IOException(source + " cannot have quotes, a comment or another such file");
          }
          put(values, key, value, source, command);
        }
      }
    } catch (CharacterCodingException notText) {
      throw new ParameterException(command.commandLine(), file + " must be UTF-8", notText);
    } catch (IOException failure) {
      throw new ParameterException(command.commandLine(), Cli.describe(failure), failure);
    }
    return values;
  }

  private static void put(
      Map<String, String> values, String key, String value, String source, CommandSpec command) {
    OptionSpec option = command.optionsMap().get("--" + key);
    String problem =
        option == null || option.usageHelp() || option.versionHelp()
            ? "is not an option"
            : value.isEmpty() ? "has no value" : values.containsKey(key) ? "is given twice" : null;
    if (problem != null) {
      throw new ParameterException(command.commandLine(), source + " " + problem);
    }
    values.put(key, value);
  }
}
