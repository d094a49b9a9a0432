package io.warrenmq.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Carries typed and awkward values in RocketMQ's properties, which hold only text that is not empty
 * and has no separator. A number stays readable, for SQL filters and other clients; one more
 * property names the types.
 */
record TypedProperties(Map<String, String> stored) {
  private static final String TYPES = "warren.types";
  private static final String ESCAPED = "Text";
  private static final String BYTES = "Bytes";
  private static final String NULL = "Null";

  private static final Map<String, Function<String, @Nullable Object>> READERS =
      Map.ofEntries(
          Map.entry("Boolean", Boolean::valueOf),
          Map.entry("Byte", Byte::valueOf),
          Map.entry("Short", Short::valueOf),
          Map.entry("Integer", Integer::valueOf),
          Map.entry("Long", Long::valueOf),
          Map.entry("Float", Float::valueOf),
          Map.entry("Double", Double::valueOf),
          Map.entry("BigDecimal", BigDecimal::new),
          Map.entry("Instant", Instant::parse),
          Map.entry("Date", text -> Date.from(Instant.parse(text))),
          Map.entry(ESCAPED, text -> URLDecoder.decode(text.substring(1), UTF_8)),
          Map.entry(BYTES, text -> Base64.getDecoder().decode(text.substring(1))),
          Map.entry(NULL, _ -> null));

  static boolean hasSeparator(String text) {
    return text.indexOf(MessageDecoder.NAME_VALUE_SEPARATOR) >= 0
        || text.indexOf(MessageDecoder.PROPERTY_SEPARATOR) >= 0;
  }

  void putIfSet(String name, @Nullable Object value) {
    if (value != null) {
      put(name, value);
    }
  }

  void put(String name, @Nullable Object value) {
    if (value instanceof String text && !text.isEmpty() && !hasSeparator(text)) {
      stored.put(name, text);
    } else if (value instanceof String text) {
      put(name, ESCAPED, "=" + URLEncoder.encode(text, UTF_8));
    } else if (value instanceof byte[] bytes) {
      put(name, BYTES, "=" + Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof Date date) {
      put(name, "Date", date.toInstant().toString());
    } else if (value == null) {
      put(name, NULL, "=");
    } else if (READERS.containsKey(value.getClass().getSimpleName())
        && value.getClass().getName().startsWith("java.")) {
      put(name, value.getClass().getSimpleName(), value.toString());
    } else {
      throw RocketTransport.unsupported(
          "a " + value.getClass().getName() + " in the header '" + name + "'");
    }
  }

  private void put(String name, String type, String text) {
    stored.put(name, text);
    stored.merge(
        TYPES, URLEncoder.encode(name, UTF_8) + "=" + type, (old, next) -> old + "&" + next);
  }

  /** If another client has changed them so that the types do not fit, all stay text. */
  Map<String, @Nullable Object> values() {
    String types = stored.get(TYPES);
    if (types == null) {
      return Collections.unmodifiableMap(stored);
    }
    try {
      Map<String, @Nullable Object> values = new HashMap<>(stored);
      for (String entry : types.split("&", -1)) {
        String[] pair = entry.split("=", 2);
        String name = URLDecoder.decode(pair[0], UTF_8);
        values.put(
            name, requireNonNull(READERS.get(pair[1])).apply(requireNonNull(stored.get(name))));
      }
      return values;
    } catch (RuntimeException unfit) {
      return Collections.unmodifiableMap(stored);
    }
  }
}
