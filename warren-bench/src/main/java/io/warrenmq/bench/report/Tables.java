package io.warrenmq.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Lines as a table for the terminal or for a page. */
public final class Tables {
  private Tables() {}

  public static String heading(String suite) {
    List<String> cells = new ArrayList<>(Line.HEADINGS);
    cells.set(0, "[" + suite + "]");
    return text(cells);
  }

  public static String text(Line line) {
    return text(line.cells());
  }

  private static String text(List<String> cells) {
    return String.format(Locale.ROOT, "%-58s %13s %11s  %-22s %7s %10s  %s", cells.toArray())
        .stripTrailing();
  }

  /** Puts each suite's table between the comments {@code SUITE} and {@code /SUITE} of a page. */
  public static String fill(String page, List<Line> lines) {
    String filled = page;
    for (String suite : lines.stream().map(Line::suite).distinct().toList()) {
      String table = markdown(lines.stream().filter(line -> line.suite().equals(suite)).toList());
      filled =
          filled.replaceFirst(
              "(?s)(<!-- " + suite + " -->).*?(<!-- /" + suite + " -->)",
              "$1\n\n" + Matcher.quoteReplacement(table) + "\n$2");
    }
    return filled;
  }

  private static String markdown(List<Line> lines) {
    return markdownRow(Line.HEADINGS)
        + "|---|--:|--:|---|--:|--:|---|\n"
        + lines.stream().map(line -> markdownRow(line.cells())).collect(Collectors.joining());
  }

  private static String markdownRow(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
