package io.warrenmq.bench.report;

import io.warrenmq.bench.run.Figure;
import java.util.List;
import java.util.Locale;

/** A figure in words, as the tables show it. */
public record Line(String suite, String row, Figure figure, boolean failed) {
  static final List<String> HEADINGS =
      List.of("Row", "Warren", "Peer", "Which", "Ratio", "Goal", "");

  /** The line of a row that did not get to its end. */
  public static Line failure(String suite, String row) {
    return new Line(suite, row, Figure.of(row, Double.NaN, ""), true);
  }

  public String verdict() {
    return failed ? "FAILED" : !figure.hasGoal() ? "" : figure.meetsGoal() ? "met" : "SHORT";
  }

  List<String> cells() {
    String goal =
        figure.peer().isEmpty()
            ? "<= " + exact(figure.goal()) + unit()
            : exact(figure.goal()) + "x";
    return List.of(
        figure.name(),
        amount(figure.warren(), unit()),
        amount(figure.peerValue(), unit()),
        figure.peer(),
        amount(figure.ratio(), "x"),
        figure.hasGoal() ? goal : "",
        verdict());
  }

  private String unit() {
    return figure.unit().equals(Figure.PER_SECOND) || figure.unit().isEmpty()
        ? figure.unit()
        : " " + figure.unit();
  }

  static String amount(double value, String unit) {
    double size = Math.abs(value);
    String format =
        size >= 100 || value == Math.rint(value) ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f";
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, format, value) + unit;
  }

  private static String exact(double value) {
    return Double.toString(value).replaceFirst("\\.0$", "");
  }
}
