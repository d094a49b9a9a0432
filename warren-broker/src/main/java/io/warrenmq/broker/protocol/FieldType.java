package io.warrenmq.broker.protocol;

import org.jspecify.annotations.Nullable;

/** The types of a field table, with RabbitMQ's tags, which differ from the specification's. */
public enum FieldType {
  BOOLEAN('t', 1, "bool"),
  BYTE('b', 1, "byte"),
  UNSIGNED_BYTE('B', 1, "unsignedbyte"),
  SHORT('s', 2, "short"),
  UNSIGNED_SHORT('u', 2, "unsignedshort"),
  INT('I', 4, "signedint"),
  UNSIGNED_INT('i', 4, "unsignedint"),
  LONG('l', 8, "long"),
  FLOAT('f', 4, "float"),
  DOUBLE('d', 8, "double"),
  DECIMAL('D', 5, "decimal"),
  TIMESTAMP('T', 8, "timestamp"),
  VOID('V', 0, "void"),
  STRING('S', -1, "longstr"),
  BYTES('x', -1, "binary"),
  ARRAY('A', -1, "array"),
  TABLE('F', -1, "table");

  private static final @Nullable FieldType[] BY_TAG = new FieldType[256];

  static {
    for (FieldType type : values()) {
      BY_TAG[type.tag] = type;
    }
    BY_TAG['L'] = LONG;
  }

  final char tag;

  /** The bytes of a value, or -1 if its length comes first. */
  final int width;

  private final String label;

  FieldType(char tag, int width, String label) {
    this.tag = tag;
    this.width = width;
    this.label = label;
  }

  static FieldType of(int tag) {
    FieldType type = BY_TAG[tag];
    if (type == null) {
      throw ReplyCode.FRAME_ERROR.error("unknown field type %d", tag);
    }
    return type;
  }

  /** The name that reply texts use. */
  public String label() {
    return label;
  }
}
