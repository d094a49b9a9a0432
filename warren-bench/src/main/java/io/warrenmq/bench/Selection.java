package io.warrenmq.bench;

import io.warrenmq.bench.run.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows that a list of names stands for: all of them if it is empty. */
record Selection(Map<String, List<Row>> suites, List<String> names) {
  Map<String, List<Row>> rows() {
    Map<String, List<Row>> chosen = new LinkedHashMap<>();
    suites.forEach((suite, rows) ->
        chosen.put(
            suite,
            rows.stream()
                .filter(row ->
                    names.isEmpty() || names.stream().anyMatch(name -> matches(name, suite, row)))
                .toList()));
    chosen.values().removeIf(List::isEmpty);
    return chosen;
  }

  List<String> unknownNames() {
    return names.stream()
        .filter(name -> new Selection(suites, List.of(name)).rows().isEmpty())
        .toList();
  }

  private static boolean matches(String name, String suite, Row row) {
    Pattern pattern = Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q"));
    return Stream.of(suite, row.name(), suite + "/" + row.name())
        .anyMatch(pattern.asMatchPredicate());
  }
}
