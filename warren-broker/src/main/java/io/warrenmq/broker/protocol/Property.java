package io.warrenmq.broker.protocol;

/** The 14 properties of a message, in their order on the wire. */
public enum Property {
  CONTENT_TYPE(FieldType.STRING),
  CONTENT_ENCODING(FieldType.STRING),
  HEADERS(FieldType.TABLE),
  DELIVERY_MODE(FieldType.UNSIGNED_BYTE),
  PRIORITY(FieldType.UNSIGNED_BYTE),
  CORRELATION_ID(FieldType.STRING),
  REPLY_TO(FieldType.STRING),
  EXPIRATION(FieldType.STRING),
  MESSAGE_ID(FieldType.STRING),
  TIMESTAMP(FieldType.TIMESTAMP),
  TYPE(FieldType.STRING),
  USER_ID(FieldType.STRING),
  APP_ID(FieldType.STRING),
  CLUSTER_ID(FieldType.STRING);

  private static final Property[] IN_ORDER = values();

  private final FieldType type;

  Property(FieldType type) {
    this.type = type;
  }

  /** A string here is a short one. */
  public FieldType type() {
    return type;
  }

  @SuppressWarnings("EnumOrdinal") // The order is the protocol's.
  int flag() {
    return 0x8000 >> ordinal();
  }

  /** The first property that the flags name. */
  static Property first(int flags) {
    int index = Integer.numberOfLeadingZeros(flags) - Short.SIZE;
    if (index >= IN_ORDER.length) {
      throw ReplyCode.FRAME_ERROR.error("content header names a property that does not exist");
    }
    return IN_ORDER[index];
  }
}
