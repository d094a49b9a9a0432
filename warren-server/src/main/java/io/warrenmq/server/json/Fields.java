package io.warrenmq.server.json;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a JSON object. A null counts as missing, and each refusal names the field. */
public final class Fields {
  private final Map<String, @Nullable Object> values;
  private final String path;
  private final Set<String> asked = new HashSet<>();

  private Fields(Map<String, @Nullable Object> values, String path) {
    this.values = values;
    this.path = path;
  }

  public static Fields of(@Nullable Object json) {
    return of(json, "");
  }

  /** The objects of a list. */
  public static List<Fields> each(@Nullable Object json) {
    return of(Json.object("items", json)).objects("items");
  }

  @SuppressWarnings("unchecked") // The names in JSON are text.
  private static Fields of(@Nullable Object json, String name) {
    if (!(json instanceof Map<?, ?> object)) {
      throw new JsonException((name.isEmpty() ? "the JSON" : name) + " must be an object");
    }
    return new Fields((Map<String, @Nullable Object>) object, name.isEmpty() ? "" : name + ".");
  }

  /** The object itself, which the caller may change. */
  public Map<String, @Nullable Object> values() {
    return values;
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  public String text(String name) {
    Object value = get(name);
    if (value instanceof String text) {
      return text;
    }
    throw refusal(name, value == null ? "is missing" : "must be text");
  }

  public String text(String name, String otherwise) {
    return has(name) ? text(name) : otherwise;
  }

  /** RabbitMQ takes the two words in quotes too. */
  public boolean flag(String name, boolean otherwise) {
    return switch (String.valueOf(has(name) ? get(name) : otherwise)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw refusal(name, "must be true or false");
    };
  }

  public long number(String name, long otherwise) {
    String digits = String.valueOf(has(name) ? get(name) : otherwise);
    if (!digits.matches("-?\\d{1,18}")) {
      throw refusal(name, "must be a whole number");
    }
    return Long.parseLong(digits);
  }

  public int number(String name, int otherwise, int least, int most) {
    long number = number(name, otherwise);
    if (number < least || number > most) {
      throw refusal(name, "must be from " + least + " to " + most);
    }
    return (int) number;
  }

  /** RabbitMQ writes an empty one as an empty list in places. */
  public Fields object(String name) {
    return of(isEmpty(name) ? Json.object() : get(name), path + name);
  }

  public List<Fields> objects(String name) {
    List<?> list = list(name);
    return IntStream.range(0, list.size())
        .mapToObj(i -> of(list.get(i), path + name + "[" + i + "]"))
        .toList();
  }

  /** A list of texts, or one text with commas. */
  public List<String> words(String name) {
    Stream<?> words =
        get(name) instanceof String text ? Stream.of(text.split(",")) : list(name).stream();
    return words.map(word -> String.valueOf(word).strip()).filter(word -> !word.isEmpty()).toList();
  }

  /** The fields that hold something and that no call has asked for. */
  List<String> unread() {
    return List.copyOf(values.keySet()).stream()
        .filter(name -> !asked.contains(name) && !isEmpty(name))
        .toList();
  }

  public JsonException refusal(String name, String problem) {
    return new JsonException("'" + path + name + "' " + problem);
  }

  private boolean isEmpty(String name) {
    Object value = get(name);
    return value == null || value.equals(List.of()) || value.equals(Map.of());
  }

  private List<?> list(String name) {
    if (get(name) instanceof List<?> list) {
      return list;
    }
    if (isEmpty(name)) {
      return List.of();
    }
    throw refusal(name, "must be a list");
  }

  private @Nullable Object get(String name) {
    asked.add(name);
    return values.get(name);
  }
}
