package io.warrenmq.server.cli;

import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Prints a list as a table for people, or as JSON for scripts. */
final class TableOption {
  @Option(names = "--json", description = "Print JSON, with every field.")
  private boolean json;

  /** Each column is a title, an equals sign and the name of a field. */
  void print(Terminal terminal, List<Fields> items, String... columns) {
    if (json) {
      terminal.write(Json.indented(items.stream().map(Fields::values).toList()));
      return;
    }
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(items.size() + 1L).toList();
    for (String column : columns) {
      String[] titleAndField = column.split("=", 2);
      List<String> cells = new ArrayList<>(List.of(titleAndField[0]));
      items.forEach(item -> cells.add(text(item.values().get(titleAndField[1]))));
      boolean numbers =
          items.stream().anyMatch(item -> item.values().get(titleAndField[1]) instanceof Number);
      int width = cells.stream().mapToInt(String::length).max().orElse(0);
      for (int row = 0; row < cells.size(); row++) {
        String padding = " ".repeat(width - cells.get(row).length());
        lines
            .get(row)
            .append(numbers ? padding + cells.get(row) : cells.get(row) + padding)
            .append("  ");
      }
    }
    terminal.write(
        lines.stream()
            .map(line -> line.toString().stripTrailing() + "\n")
            .collect(Collectors.joining()));
  }

  private static String text(@Nullable Object value) {
    String text =
        value instanceof List<?> list
            ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
            : Objects.toString(value, "");
    return Terminal.printable(text);
  }
}
