package io.warrenmq.broker.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.broker.protocol.FieldTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TopicMatcherTest {
  private static final List<String> WORDS = List.of("a", "b", "", "*", "#");

  private final TopicMatcher matcher = new TopicMatcher();

  private static Binding binding(String pattern) {
    return new Binding("x", Binding.Destination.queue("q"), pattern, FieldTable.EMPTY);
  }

  private List<Binding> match(String key) {
    List<Binding> matched = new ArrayList<>();
    matcher.match(List.of(key), () -> FieldTable.EMPTY, matched);
    return matched;
  }

  private static String randomKey(Random random) {
    return random
        .ints(random.nextInt(5), 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining("."));
  }

  private static List<String> words(String key) {
    return key.isEmpty() ? List.of() : List.of(key.split("\\.", -1));
  }

  /** The rule as the specification states it. */
  private static boolean matches(List<String> pattern, List<String> key) {
    if (pattern.isEmpty()) {
      return key.isEmpty();
    }
    String word = pattern.getFirst();
    List<String> rest = pattern.subList(1, pattern.size());
    if (word.equals("#")) {
      return matches(rest, key) || (!key.isEmpty() && matches(pattern, key.subList(1, key.size())));
    }
    return !key.isEmpty()
        && (word.equals("*") || word.equals(key.getFirst()))
        && matches(rest, key.subList(1, key.size()));
  }

  @Test
  void agreesWithTheRuleAsBindingsComeAndGo() {
    Random random = new Random(1);
    Set<Binding> bound = new HashSet<>();
    for (int step = 0; step < 2000; step++) {
      Binding binding = binding(randomKey(random));
      if (bound.add(binding)) {
        matcher.add(binding);
      } else {
        bound.remove(binding);
        matcher.remove(binding);
      }
      String key = randomKey(random);

      assertThat(Set.copyOf(match(key)))
          .as(key)
          .isEqualTo(
              bound.stream()
                  .filter(each -> matches(words(each.key()), words(key)))
                  .collect(Collectors.toSet()));
    }
  }

  @Test
  void aPatternThatWouldMakeBacktrackingExplodeIsAnswered() {
    matcher.add(binding("#.a.".repeat(60) + "b"));

    assertThat(match("a.".repeat(120) + "c")).isEmpty();
    assertThat(match("a.".repeat(120) + "b")).hasSize(1);
  }
}
