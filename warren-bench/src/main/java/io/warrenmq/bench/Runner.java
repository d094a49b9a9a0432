package io.warrenmq.bench;

import io.warrenmq.bench.report.Line;
import io.warrenmq.bench.report.Results;
import io.warrenmq.bench.report.Tables;
import io.warrenmq.bench.run.Row;
import io.warrenmq.bench.run.Timing;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Runs rows one after the other. One that fails is reported, and the others go on. */
final class Runner {
  private final Results results;
  private final PrintStream out;
  private final List<Line> all = new ArrayList<>();

  Runner(Results results, PrintStream out) {
    this.results = results;
    this.out = out;
  }

  void run(String suite, List<Row> rows) throws IOException {
    long startNanos = System.nanoTime();
    out.println(Tables.heading(suite));
    for (Row row : rows) {
      List<Line> lines = new ArrayList<>();
      Consumer<Line> report =
          line -> {
            lines.add(line);
            out.println(Tables.text(line));
          };
      try {
        row.measurement().run(figure -> report.accept(new Line(suite, row.name(), figure, false)));
      } catch (Exception | LinkageError failure) {
        report.accept(Line.failure(suite, row.name()));
        out.println("  " + failure);
      }
      all.addAll(lines);
      results.put(suite, row.name(), lines);
    }
    out.printf(Locale.ROOT, "(%.0f s)%n%n", Timing.secondsSince(startNanos));
  }

  /** Prints the count of goals, and returns whether all went well. */
  boolean sumUp() {
    long goals = all.stream().filter(line -> line.figure().hasGoal()).count();
    long met = all.stream().filter(line -> line.figure().meetsGoal()).count();
    long failed = all.stream().filter(Line::failed).count();
    out.println("Goals met: " + met + " of " + goals + ". Rows that failed: " + failed + ".");
    return met == goals && failed == 0;
  }
}
