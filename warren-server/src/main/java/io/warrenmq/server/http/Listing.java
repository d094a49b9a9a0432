package io.warrenmq.server.http;

import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches, sorts, pages and narrows a list, by RabbitMQ's query parameters. */
final class Listing {
  private static final int DEFAULT_PAGE_SIZE = 100;
  private static final List<String[]> SEARCHED =
      Stream.of("name", "user_provided_name", "queue.name", "consumer_tag")
          .map(Listing::steps)
          .toList();

  private final Fields query;

  Listing(Fields query) {
    this.query = query;
  }

  Object of(List<Map<String, @Nullable Object>> all) {
    List<Map<String, @Nullable Object>> found =
        sorted(query.has("name") ? all.stream().filter(search()).toList() : all);
    if (!query.has("page")) {
      return narrowed(found);
    }
    int size = query.number("page_size", DEFAULT_PAGE_SIZE, 1, HttpLimits.PAGE_SIZE);
    int pages = (found.size() + size - 1) / size;
    int page = query.number("page", 1, 1, Math.max(1, pages));
    List<?> items = narrowed(found.subList((page - 1) * size, Math.min(page * size, found.size())));
    return Json.object(
        "items", items,
        "item_count", items.size(),
        "filtered_count", found.size(),
        "total_count", all.size(),
        "page", page,
        "page_count", pages,
        "page_size", size);
  }

  private Predicate<Map<String, @Nullable Object>> search() {
    int flags =
        Pattern.CASE_INSENSITIVE
            | Pattern.UNICODE_CASE
            | (query.flag("use_regex", false) ? 0 : Pattern.LITERAL);
    Pattern pattern;
    try {
      pattern = Pattern.compile(query.text("name"), flags);
    } catch (PatternSyntaxException malformed) {
      throw query.refusal("name", "is no regular expression: " + malformed.getDescription());
    }
    long deadlineNanos = System.nanoTime() + HttpLimits.SEARCH_TIME.toNanos();
    return item ->
        SEARCHED.stream()
            .anyMatch(field ->
                valueAt(item, field) instanceof String text
                    && pattern.matcher(new Hurried(text, deadlineNanos)).find());
  }

  private List<Map<String, @Nullable Object>> sorted(List<Map<String, @Nullable Object>> items) {
    List<Map<String, @Nullable Object>> sorted = new ArrayList<>(items);
    boolean reverse = query.flag("sort_reverse", false);
    if (query.has("sort")) {
      String[] field = steps(query.text("sort"));
      Comparator<Map<String, @Nullable Object>> order =
          Comparator.<Map<String, @Nullable Object>>comparingDouble(
                  item -> valueAt(item, field) instanceof Number number ? number.doubleValue() : 0)
              .thenComparing(item -> valueAt(item, field) instanceof String text ? text : "");
      sorted.sort(reverse ? order.reversed() : order);
    } else if (reverse) {
      Collections.reverse(sorted);
    }
    return sorted;
  }

  private List<?> narrowed(List<Map<String, @Nullable Object>> items) {
    List<String> columns = query.words("columns");
    return columns.isEmpty() ? items : items.stream().map(item -> only(item, columns)).toList();
  }

  private static Map<Object, @Nullable Object> only(Map<?, ?> item, List<String> columns) {
    Map<Object, @Nullable Object> kept = new LinkedHashMap<>();
    item.forEach((name, value) -> {
      if (columns.contains(name)) {
        kept.put(name, value);
      } else if (value instanceof Map<?, ?> inner) {
        String prefix = name + ".";
        List<String> below =
            columns.stream()
                .filter(it -> it.startsWith(prefix))
                .map(it -> it.substring(prefix.length()))
                .toList();
        if (!below.isEmpty()) {
          kept.put(name, only(inner, below));
        }
      }
    });
    return kept;
  }

  private static String[] steps(String field) {
    return field.split("\\.", -1);
  }

  private static @Nullable Object valueAt(Map<?, ?> item, String[] field) {
    Object value = item;
    for (String step : field) {
      value = value instanceof Map<?, ?> object ? object.get(step) : null;
    }
    return value;
  }

  /** Nothing else can stop a regular expression that backtracks without end. */
  private record Hurried(String text, long deadlineNanos) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new HttpError(400, "the search takes too long; use a simpler pattern");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
