package io.warrenmq.broker.routing;

import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.FieldType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Matches a message's headers against the arguments of each binding. */
final class HeadersMatcher implements Matcher {
  private static final String MODE = "x-match";
  private static final Set<String> MODES = Set.of("all", "any", "all-with-x", "any-with-x");

  private record Pattern(boolean any, List<Map.Entry<String, Field>> wanted) {
    boolean matches(FieldTable headers) {
      for (Map.Entry<String, Field> entry : wanted) {
        Field actual = headers.get(entry.getKey());
        Field expected = entry.getValue();
        boolean same =
            actual != null && (expected.type() == FieldType.VOID || expected.sameValue(actual));
        if (same == any) {
          return any;
        }
      }
      return !any;
    }
  }

  private final Map<Binding, Pattern> patterns = new LinkedHashMap<>();

  @Override
  public void check(Binding binding) {
    Field mode = binding.arguments().get(MODE);
    if (mode != null && !mode.isString()) {
      throw PRECONDITION_FAILED.error(
          "Invalid x-match field type %s (value %s); expected longstr", mode.type().label(), mode);
    }
    if (mode != null && !MODES.contains(mode.text())) {
      throw PRECONDITION_FAILED.error(
          "Invalid x-match field value <<\"%s\">>; expected all, any, all-with-x, or any-with-x",
          mode);
    }
  }

  @Override
  public void add(Binding binding) {
    String mode = binding.arguments().text(MODE, "all");
    List<Map.Entry<String, Field>> wanted =
        binding.arguments().fields().entrySet().stream()
            .filter(field ->
                mode.endsWith("-with-x")
                    ? !field.getKey().equals(MODE)
                    : !field.getKey().startsWith("x-"))
            .toList();
    patterns.put(binding, new Pattern(mode.startsWith("any"), wanted));
  }

  @Override
  public void remove(Binding binding) {
    patterns.remove(binding);
  }

  @Override
  public void match(List<String> keys, Supplier<FieldTable> headers, Collection<Binding> into) {
    FieldTable table = headers.get();
    patterns.forEach((binding, pattern) -> {
      if (pattern.matches(table)) {
        into.add(binding);
      }
    });
  }
}
