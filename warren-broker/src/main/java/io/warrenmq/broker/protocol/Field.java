package io.warrenmq.broker.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value of a field table, with its wire type, so that it is written again as it came.
 *
 * @param value a Long for every integer and for a timestamp, a ByteBuffer for strings and bytes,
 *     else a Boolean, Float, Double, BigDecimal, FieldTable or List of fields
 */
public record Field(FieldType type, Object value) {
  public static final Field VOID = new Field(FieldType.VOID, "undefined");

  public static Field of(String text) {
    return new Field(FieldType.STRING, ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  public static Field of(long number) {
    return new Field(FieldType.LONG, number);
  }

  public static Field of(boolean flag) {
    return new Field(FieldType.BOOLEAN, flag);
  }

  public static Field of(FieldTable table) {
    return new Field(FieldType.TABLE, table);
  }

  public static Field array(List<Field> elements) {
    return new Field(FieldType.ARRAY, List.copyOf(elements));
  }

  /** The field for a plain Java value, such as JSON gives. */
  public static Field from(@Nullable Object plain) {
    return switch (plain) {
      case null -> VOID;
      case Field field -> field;
      case String text -> of(text);
      case Boolean flag -> of(flag.booleanValue());
      case Double _, Float _, BigDecimal _ ->
          new Field(FieldType.DOUBLE, ((Number) plain).doubleValue());
      case Number number -> of(new BigDecimal(number.toString()).longValueExact());
      case byte[] bytes -> new Field(FieldType.BYTES, ByteBuffer.wrap(bytes.clone()));
      case Instant time -> new Field(FieldType.TIMESTAMP, time.getEpochSecond());
      case FieldTable table -> of(table);
      case Map<?, ?> map -> of(FieldTable.from(map));
      case Collection<?> elements -> array(elements.stream().map(Field::from).toList());
      default ->
          throw new IllegalArgumentException(
              "a field table cannot hold a " + plain.getClass().getName());
    };
  }

  /** The plain Java value: text for a string, seconds for a timestamp, null for void. */
  public @Nullable Object plain() {
    return switch (type) {
      case VOID -> null;
      case STRING -> text();
      case BYTES -> bytes().clone();
      case TABLE -> table().plain();
      case ARRAY -> elements().stream().map(Field::plain).toList();
      default -> value;
    };
  }

  public boolean isInteger() {
    return value instanceof Long && type != FieldType.TIMESTAMP;
  }

  public boolean isString() {
    return type == FieldType.STRING;
  }

  public long number() {
    return (Long) value;
  }

  public String text() {
    return value instanceof ByteBuffer ? new String(bytes(), UTF_8) : value.toString();
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps one whole array.
  public byte[] bytes() {
    return ((ByteBuffer) value).array();
  }

  public FieldTable table() {
    return (FieldTable) value;
  }

  @SuppressWarnings("unchecked") // An array's value is always a list of fields.
  public List<Field> elements() {
    return (List<Field>) value;
  }

  /** Whether the values are equal, whatever the widths of their types. */
  public boolean sameValue(Field other) {
    return widened().equals(other.widened());
  }

  private Object widened() {
    return value instanceof Float single ? (Object) single.doubleValue() : value;
  }

  String describe() {
    return "the value '" + text() + "' of type '" + type.label() + "'";
  }

  @Override
  public String toString() {
    return text();
  }
}
