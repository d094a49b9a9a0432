package io.warrenmq.broker.protocol;

import static io.warrenmq.broker.protocol.ReplyCode.FRAME_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.capacity.Limits;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An immutable message. Its properties stay the bytes that the publisher sent: they are checked
 * once, and only what every queue needs is taken out of them.
 */
public final class Message {
  /** Stands for an expiry or a deadline that is not set. */
  public static final long NEVER = Long.MAX_VALUE;

  /** The reply address that asks for direct reply-to, and the start of those that it hands out. */
  public static final String DIRECT_REPLY_TO = "amq.rabbitmq.reply-to";

  private static final byte[] DIRECT_REPLY_TO_BYTES = DIRECT_REPLY_TO.getBytes(UTF_8);
  private static final byte[] CC = "CC".getBytes(UTF_8);
  private static final byte[] BCC = "BCC".getBytes(UTF_8);
  private static final Pattern LEADING_INTEGER = Pattern.compile("[+-]?[0-9]+");
  private static final BigInteger LONGEST_EXPIRY = BigInteger.valueOf(Limits.EXPIRY_MILLIS);

  private final Address address;
  private final byte[] content;
  private final int propertiesLength;
  private final long receivedAtMillis;
  private final boolean deadLettered;

  // Set by the constructor's one pass over the properties.
  private long ttlMillis = NEVER;
  private short priority;
  private boolean persistent;
  private boolean hasCopyKeys;
  private boolean namesSender;

  /**
   * Takes over {@code content}: the encoded properties, then the body.
   *
   * @throws AmqpException if the properties are malformed or the expiration is invalid
   */
  public Message(
      Address address,
      byte[] content,
      int propertiesLength,
      long receivedAtMillis,
      boolean deadLettered) {
    this.deadLettered = deadLettered;
    this.address = address;
    this.content = content;
    this.propertiesLength = propertiesLength;
    this.receivedAtMillis = receivedAtMillis;
    try {
      scanProperties(Unpooled.wrappedBuffer(content).writerIndex(propertiesLength));
    } catch (IndexOutOfBoundsException cutShort) {
      throw FRAME_ERROR.error("malformed properties in a content header");
    }
  }

  public static Message of(Address address, Properties properties, byte[] body, long nowMillis) {
    return assemble(address, properties, body, 0, nowMillis, false);
  }

  private static Message assemble(
      Address address,
      Properties properties,
      byte[] source,
      int bodyStart,
      long nowMillis,
      boolean deadLettered) {
    byte[] encoded = Wire.encode(properties::write);
    byte[] content = Arrays.copyOf(encoded, encoded.length + source.length - bodyStart);
    System.arraycopy(source, bodyStart, content, encoded.length, source.length - bodyStart);
    return new Message(address, content, encoded.length, nowMillis, deadLettered);
  }

  private void scanProperties(ByteBuf in) {
    for (int flags = in.readUnsignedShort(); flags != 0; ) {
      Property property = Property.first(flags);
      flags &= ~property.flag();
      int start = in.readerIndex();
      switch (property) {
        case HEADERS -> scanHeaders(in);
        case DELIVERY_MODE -> persistent = in.readByte() == 2;
        case PRIORITY -> priority = in.readUnsignedByte();
        case TIMESTAMP -> in.skipBytes(Long.BYTES);
        case EXPIRATION -> ttlMillis = parseExpiration(Wire.readShortString(in));
        default -> {
          Wire.skipShortString(in);
          namesSender |=
              property == Property.USER_ID
                  || (property == Property.REPLY_TO && holds(start, DIRECT_REPLY_TO_BYTES));
        }
      }
    }
    Wire.requireAt(in, propertiesLength);
  }

  private void scanHeaders(ByteBuf in) {
    int size = Wire.readSize(in);
    int end = in.readerIndex() + size;
    while (in.readerIndex() < end) {
      int name = in.readerIndex();
      Wire.skipFieldName(in);
      hasCopyKeys |= holds(name, CC) || holds(name, BCC);
      Wire.skipField(in, 1);
    }
    Wire.requireAt(in, end);
  }

  private boolean holds(int shortString, byte[] text) {
    return content[shortString] == text.length
        && Arrays.equals(
            content, shortString + 1, shortString + 1 + text.length, text, 0, text.length);
  }

  private static long parseExpiration(String text) {
    Matcher integer = LEADING_INTEGER.matcher(text);
    String problem;
    if (!integer.lookingAt()) {
      problem = "no_integer";
    } else if (integer.end() < text.length()) {
      problem = "{leftover_string,\"" + text.substring(integer.end()) + "\"}";
    } else {
      BigInteger millis = new BigInteger(text);
      if (millis.signum() >= 0 && millis.compareTo(LONGEST_EXPIRY) <= 0) {
        return millis.longValue();
      }
      problem = (millis.signum() < 0 ? "{value_negative," : "{value_too_large,") + millis + "}";
    }
    throw PRECONDITION_FAILED.error("invalid expiration '%s': %s", text, problem);
  }

  public Address address() {
    return address;
  }

  /** The encoded properties, then the body. Shared: not to be changed. */
  public byte[] content() {
    return content;
  }

  public int propertiesLength() {
    return propertiesLength;
  }

  public int bodySize() {
    return content.length - propertiesLength;
  }

  public byte[] copyOfBody() {
    return Arrays.copyOfRange(content, propertiesLength, content.length);
  }

  /** When the broker took it in, by the broker's clock. Expiry counts from here. */
  public long receivedAtMillis() {
    return receivedAtMillis;
  }

  /** The {@code expiration} property, or {@link #NEVER}. */
  public long ttlMillis() {
    return ttlMillis;
  }

  public int priority() {
    return priority;
  }

  public boolean persistent() {
    return persistent;
  }

  /** Whether it has a CC or a BCC header. */
  public boolean hasCopyKeys() {
    return hasCopyKeys;
  }

  /** Whether it has a {@code user_id} or asks for direct reply-to, which its channel must check. */
  public boolean namesSender() {
    return namesSender;
  }

  /** Parses the properties, anew at each call. */
  public Properties properties() {
    return Properties.read(Unpooled.wrappedBuffer(content));
  }

  /** Whether the broker wrote its {@code x-death} header. One that a client sent is no history. */
  public boolean deadLettered() {
    return deadLettered;
  }

  /** The routing keys in a CC or BCC header. */
  public List<String> copyKeys(String header) {
    Field keys = hasCopyKeys ? properties().headers().get(header) : null;
    if (keys == null) {
      return List.of();
    }
    if (keys.type() != FieldType.ARRAY) {
      throw PRECONDITION_FAILED.error(
          "invalid message: {unacceptable_type_in_header,\"%s\",%s}", header, keys.type().label());
    }
    return keys.elements().stream().filter(Field::isString).map(Field::text).toList();
  }

  /** As clients see it. The BCC header is kept until then, since dead letters follow it too. */
  public Message withoutBcc() {
    if (!hasCopyKeys) {
      return this;
    }
    Properties properties = properties();
    FieldTable headers = properties.headers();
    return headers.has("BCC")
        ? with(properties.with(Property.HEADERS, headers.without("BCC")))
        : this;
  }

  public Message with(Properties properties) {
    return assemble(address, properties, content, propertiesLength, receivedAtMillis, deadLettered);
  }

  public Message receivedAt(long nowMillis) {
    return new Message(address, content, propertiesLength, nowMillis, deadLettered);
  }

  /** The same body as a new message, with properties that hold its history. */
  public Message asDeadLetter(Address to, Properties properties, long nowMillis) {
    return assemble(to, properties, content, propertiesLength, nowMillis, true);
  }
}
