package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Matches equal keys. To a fanout exchange all keys are equal. */
final class KeyMatcher implements Matcher {
  private final Map<String, Set<Binding>> byKey = new HashMap<>();
  private final UnaryOperator<String> significant;

  private KeyMatcher(UnaryOperator<String> significant) {
    this.significant = significant;
  }

  static KeyMatcher direct() {
    return new KeyMatcher(key -> key);
  }

  static KeyMatcher fanout() {
    return new KeyMatcher(_ -> "");
  }

  @Override
  public void add(Binding binding) {
    byKey
        .computeIfAbsent(significant.apply(binding.key()), _ -> new LinkedHashSet<>(2))
        .add(binding);
  }

  @Override
  public void remove(Binding binding) {
    byKey.computeIfPresent(
        significant.apply(binding.key()),
        (_, bindings) -> bindings.remove(binding) && bindings.isEmpty() ? null : bindings);
  }

  @Override
  public void match(List<String> keys, Supplier<FieldTable> headers, Collection<Binding> into) {
    if (keys.size() == 1) {
      addMatches(significant.apply(keys.getFirst()), into);
    } else {
      keys.stream().map(significant).distinct().forEach(key -> addMatches(key, into));
    }
  }

  private void addMatches(String key, Collection<Binding> into) {
    into.addAll(byKey.getOrDefault(key, Set.of()));
  }
}
