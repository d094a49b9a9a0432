package io.warrenmq.client;

import java.util.Map;

/**
 * A route from an exchange to a queue or to another exchange. Declaring it declares both ends.
 *
 * @param target a {@link Queue} or an {@link Exchange}
 */
public record Binding(Declarable target, Exchange source, String key, Map<String, Object> arguments)
    implements Declarable {
  public Binding {
    if (target instanceof Binding) {
      throw new IllegalArgumentException("A binding leads to a queue or to an exchange");
    }
    Limits.checkShortText("binding key", key);
    arguments = Map.copyOf(arguments);
  }

  /** Routes the messages of {@code source} that match {@code key} to a queue. */
  public static Binding of(Queue target, Exchange source, String key) {
    return new Binding(target, source, key, Map.of());
  }

  /** Routes the messages of {@code source} that match {@code key} to another exchange. */
  public static Binding of(Exchange target, Exchange source, String key) {
    return new Binding(target, source, key, Map.of());
  }

  /** A copy with an argument, such as a header that a headers exchange is to match. */
  public Binding argument(String name, Object value) {
    return new Binding(target, source, key, Maps.with(arguments, name, value));
  }
}
