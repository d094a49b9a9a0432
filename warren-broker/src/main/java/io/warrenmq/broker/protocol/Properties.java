package io.warrenmq.broker.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message's properties, parsed. Immutable; only what reads or rewrites them pays for this. */
public final class Properties {
  public static final Properties NONE = new Properties(new EnumMap<>(Property.class));

  private final EnumMap<Property, Field> values;

  private Properties(EnumMap<Property, Field> values) {
    this.values = values;
  }

  static Properties read(ByteBuf in) {
    EnumMap<Property, Field> values = new EnumMap<>(Property.class);
    for (int flags = in.readUnsignedShort(); flags != 0; ) {
      Property property = Property.first(flags);
      flags &= ~property.flag();
      Object value =
          switch (property.type()) {
            case TABLE -> Wire.readTable(in);
            case TIMESTAMP -> in.readLong();
            case UNSIGNED_BYTE -> (long) in.readUnsignedByte();
            default -> ByteBuffer.wrap(ByteBufUtil.getBytes(in.readSlice(in.readUnsignedByte())));
          };
      values.put(property, new Field(property.type(), value));
    }
    return new Properties(values);
  }

  void write(ByteBuf out) {
    out.writeShort(values.keySet().stream().mapToInt(Property::flag).sum());
    values.forEach((property, field) -> {
      switch (property.type()) {
        case TABLE -> Wire.writeTable(out, field.table());
        case TIMESTAMP -> out.writeLong(field.number());
        case UNSIGNED_BYTE -> out.writeByte((int) field.number());
        default -> out.writeByte(field.bytes().length).writeBytes(field.bytes());
      }
    });
  }

  public Map<Property, Field> values() {
    return Collections.unmodifiableMap(values);
  }

  public @Nullable String text(Property property) {
    Field field = values.get(property);
    return field == null ? null : field.text();
  }

  public FieldTable headers() {
    Field field = values.get(Property.HEADERS);
    return field == null ? FieldTable.EMPTY : field.table();
  }

  /** A copy with one property set. The value is a field or a plain Java value. */
  public Properties with(Property property, Object value) {
    Field field = Field.from(value);
    boolean fits =
        switch (property.type()) {
          case TABLE -> field.type() == FieldType.TABLE;
          case TIMESTAMP -> field.value() instanceof Long;
          case UNSIGNED_BYTE -> field.isInteger() && field.number() >>> Byte.SIZE == 0;
          default -> field.isString() && field.bytes().length <= Wire.SHORT_STRING_BYTES;
        };
    if (!fits) {
      throw ReplyCode.PRECONDITION_FAILED.error(
          "property %s cannot be %s", property, field.describe());
    }
    EnumMap<Property, Field> copy = new EnumMap<>(values);
    copy.put(property, field);
    return new Properties(copy);
  }

  public Properties without(Property property) {
    EnumMap<Property, Field> copy = new EnumMap<>(values);
    copy.remove(property);
    return new Properties(copy);
  }
}
