package io.warrenmq.broker.protocol;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable AMQP field table. It keeps its order, but equality ignores it. */
public final class FieldTable {
  public static final FieldTable EMPTY = new FieldTable(Map.of());

  private final Map<String, Field> fields;

  FieldTable(Map<String, Field> fields) {
    this.fields = fields;
  }

  /** The table for plain Java values; see {@link Field#from}. */
  public static FieldTable from(Map<?, ?> plain) {
    Map<String, Field> fields = new LinkedHashMap<>();
    plain.forEach((name, value) -> fields.put(name.toString(), Field.from(value)));
    return fields.isEmpty() ? EMPTY : new FieldTable(fields);
  }

  public Map<String, @Nullable Object> plain() {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    fields.forEach((name, field) -> plain.put(name, field.plain()));
    return Collections.unmodifiableMap(plain);
  }

  public Map<String, Field> fields() {
    return Collections.unmodifiableMap(fields);
  }

  public @Nullable Field get(String name) {
    return fields.get(name);
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public @Nullable String text(String name) {
    Field field = fields.get(name);
    return field != null && field.isString() ? field.text() : null;
  }

  public String text(String name, String otherwise) {
    String text = text(name);
    return text == null ? otherwise : text;
  }

  public long number(String name, long otherwise) {
    Field field = fields.get(name);
    return field != null && field.isInteger() ? field.number() : otherwise;
  }

  public boolean flag(String name) {
    Field field = fields.get(name);
    return field != null && field.value() instanceof Boolean flag && flag;
  }

  public FieldTable table(String name) {
    Field field = fields.get(name);
    return field != null && field.type() == FieldType.TABLE ? field.table() : EMPTY;
  }

  /** A copy with one more field, or one replaced. The value is a field or a plain Java value. */
  public FieldTable with(String name, Object value) {
    Map<String, Field> copy = new LinkedHashMap<>(fields);
    copy.put(name, Field.from(value));
    return new FieldTable(copy);
  }

  public FieldTable without(String name) {
    Map<String, Field> copy = new LinkedHashMap<>(fields);
    copy.remove(name);
    return new FieldTable(copy);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldTable table && fields.equals(table.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
