package io.warrenmq.bench.report;

import io.warrenmq.bench.run.Figure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The lines of this run and of earlier ones, kept in a TSV file. A row that runs again replaces its
 * earlier lines where they stood. For one thread.
 */
public final class Results {
  private static final String HEADINGS =
      "suite\trow\tfigure\tunit\twarren\tpeer\tpeer_value\tgoal\tratio\tverdict";

  private final Path file;
  private final Map<List<String>, List<Line>> byRow = new LinkedHashMap<>();

  public Results(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      Files.readAllLines(file).stream()
          .skip(1)
          .map(Results::parse)
          .forEach(line ->
              byRow
                  .computeIfAbsent(List.of(line.suite(), line.row()), _ -> new ArrayList<>())
                  .add(line));
    }
  }

  /** Takes a row's lines and saves all, so that a run that is cut short leaves what it has. */
  public void put(String suite, String row, List<Line> lines) throws IOException {
    byRow.put(List.of(suite, row), lines);
    Files.write(
        file, Stream.concat(Stream.of(HEADINGS), lines().stream().map(Results::format)).toList());
  }

  public List<Line> lines() {
    return byRow.values().stream().flatMap(List::stream).toList();
  }

  private static String format(Line line) {
    Figure figure = line.figure();
    return String.join(
        "\t",
        line.suite(),
        line.row(),
        figure.name(),
        figure.unit(),
        format(figure.warren()),
        figure.peer(),
        format(figure.peerValue()),
        format(figure.goal()),
        format(figure.ratio()),
        line.verdict());
  }

  private static String format(double value) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.3f", value);
  }

  private static Line parse(String text) {
    String[] cells = text.split("\t", -1);
    Figure figure =
        new Figure(
            cells[2], cells[3], number(cells[4]), cells[5], number(cells[6]), number(cells[7]));
    return new Line(cells[0], cells[1], figure, cells[9].equals("FAILED"));
  }

  private static double number(String cell) {
    return cell.isEmpty() ? Double.NaN : Double.parseDouble(cell);
  }
}
