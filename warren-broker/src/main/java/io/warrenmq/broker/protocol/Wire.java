package io.warrenmq.broker.protocol;

import static io.warrenmq.broker.protocol.ReplyCode.FRAME_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;
import static io.warrenmq.broker.protocol.ReplyCode.SYNTAX_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.capacity.Limits;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reads and writes strings and field tables. A read past the end of the buffer throws {@link
 * IndexOutOfBoundsException}, before anything of the claimed size is allocated.
 */
public final class Wire {
  public static final int SHORT_STRING_BYTES = 255;

  private Wire() {}

  public static String readShortString(ByteBuf in) {
    ByteBuf bytes = in.readSlice(in.readUnsignedByte());
    if (!ByteBufUtil.isText(bytes, UTF_8)) {
      throw SYNTAX_ERROR.error("Malformed UTF-8 in shortstr");
    }
    return bytes.toString(UTF_8);
  }

  public static void skipShortString(ByteBuf in) {
    in.skipBytes(in.readUnsignedByte());
  }

  public static byte[] readLongString(ByteBuf in) {
    return ByteBufUtil.getBytes(readSized(in));
  }

  public static FieldTable readTable(ByteBuf in) {
    return readTable(in, 1);
  }

  private static FieldTable readTable(ByteBuf in, int depth) {
    ByteBuf content = readSized(in);
    return content.isReadable() ? readFields(content, depth) : FieldTable.EMPTY;
  }

  /** Reads a table that fills the buffer and has no length before it. */
  public static FieldTable readFields(ByteBuf content) {
    return readFields(content, 1);
  }

  private static FieldTable readFields(ByteBuf content, int depth) {
    Map<String, Field> fields = new LinkedHashMap<>();
    while (content.isReadable()) {
      fields.putIfAbsent(readShortString(content), readField(content, depth));
    }
    return new FieldTable(fields);
  }

  private static Field readField(ByteBuf in, int depth) {
    FieldType type = FieldType.of(in.readUnsignedByte());
    Object value =
        switch (type) {
          case BOOLEAN -> in.readBoolean();
          case BYTE -> (long) in.readByte();
          case UNSIGNED_BYTE -> (long) in.readUnsignedByte();
          case SHORT -> (long) in.readShort();
          case UNSIGNED_SHORT -> (long) in.readUnsignedShort();
          case INT -> (long) in.readInt();
          case UNSIGNED_INT -> in.readUnsignedInt();
          case LONG, TIMESTAMP -> in.readLong();
          case FLOAT -> in.readFloat();
          case DOUBLE -> in.readDouble();
          case DECIMAL -> readDecimal(in);
          case VOID -> Field.VOID.value();
          case STRING, BYTES -> ByteBuffer.wrap(readLongString(in));
          case ARRAY -> readElements(readSized(in), deeper(depth));
          case TABLE -> readTable(in, deeper(depth));
        };
    return new Field(type, value);
  }

  private static BigDecimal readDecimal(ByteBuf in) {
    int scale = in.readUnsignedByte();
    return BigDecimal.valueOf(in.readInt(), scale);
  }

  private static List<Field> readElements(ByteBuf content, int depth) {
    List<Field> elements = new ArrayList<>();
    while (content.isReadable()) {
      elements.add(readField(content, depth));
    }
    return List.copyOf(elements);
  }

  private static ByteBuf readSized(ByteBuf in) {
    return in.readSlice(readSize(in));
  }

  static int readSize(ByteBuf in) {
    int size = in.readInt();
    if (size < 0 || size > in.readableBytes()) {
      throw new IndexOutOfBoundsException("a length reaches past the end");
    }
    return size;
  }

  /** Checks a field as reading it would, without building it. */
  static void skipField(ByteBuf in, int depth) {
    FieldType type = FieldType.of(in.readUnsignedByte());
    int size = type.width < 0 ? readSize(in) : type.width;
    if (type != FieldType.TABLE && type != FieldType.ARRAY) {
      in.skipBytes(size);
      return;
    }
    int inner = deeper(depth);
    int end = in.readerIndex() + size;
    while (in.readerIndex() < end) {
      if (type == FieldType.TABLE) {
        skipFieldName(in);
      }
      skipField(in, inner);
    }
    requireAt(in, end);
  }

  /** Checks a field's name as reading it would, without building it. */
  static void skipFieldName(ByteBuf in) {
    int start = in.readerIndex();
    skipShortString(in);
    if (!ByteBufUtil.isText(in, start + 1, in.readerIndex() - start - 1, UTF_8)) {
      throw SYNTAX_ERROR.error("Malformed UTF-8 in shortstr");
    }
  }

  static void requireAt(ByteBuf in, int end) {
    if (in.readerIndex() != end) {
      throw new IndexOutOfBoundsException("a field reaches past the end of its table");
    }
  }

  private static int deeper(int depth) {
    if (depth >= Limits.TABLE_DEPTH) {
      throw FRAME_ERROR.error("field table is nested more than %d deep", Limits.TABLE_DEPTH);
    }
    return depth + 1;
  }

  /** Refuses text that does not fit a short string, such as a name given through the API. */
  public static String requireShortString(String text) {
    int length = ByteBufUtil.utf8Bytes(text);
    if (length > SHORT_STRING_BYTES) {
      throw PRECONDITION_FAILED.error(
          "a name or key of %d bytes is longer than the limit of %d", length, SHORT_STRING_BYTES);
    }
    return text;
  }

  public static void writeShortString(ByteBuf out, String text) {
    out.writeByte(ByteBufUtil.utf8Bytes(requireShortString(text)));
    ByteBufUtil.writeUtf8(out, text);
  }

  public static void writeLongString(ByteBuf out, byte[] bytes) {
    out.writeInt(bytes.length).writeBytes(bytes);
  }

  public static void writeTable(ByteBuf out, FieldTable table) {
    writeTable(out, table, 1);
  }

  private static void writeTable(ByteBuf out, FieldTable table, int depth) {
    int start = out.writerIndex();
    out.writeInt(0);
    table
        .fields()
        .forEach((name, field) -> {
          writeShortString(out, name);
          writeField(out, field, depth);
        });
    out.setInt(start, out.writerIndex() - start - Integer.BYTES);
  }

  private static void writeField(ByteBuf out, Field field, int depth) {
    out.writeByte(field.type().tag);
    switch (field.type()) {
      case BOOLEAN -> out.writeBoolean((Boolean) field.value());
      case BYTE, UNSIGNED_BYTE -> out.writeByte((int) field.number());
      case SHORT, UNSIGNED_SHORT -> out.writeShort((int) field.number());
      case INT, UNSIGNED_INT -> out.writeInt((int) field.number());
      case LONG, TIMESTAMP -> out.writeLong(field.number());
      case FLOAT -> out.writeFloat((Float) field.value());
      case DOUBLE -> out.writeDouble((Double) field.value());
      case DECIMAL -> {
        BigDecimal decimal = (BigDecimal) field.value();
        out.writeByte(decimal.scale()).writeInt(decimal.unscaledValue().intValue());
      }
      case VOID -> {}
      case STRING, BYTES -> writeLongString(out, field.bytes());
      case TABLE -> writeTable(out, field.table(), deeper(depth));
      case ARRAY -> {
        int inner = deeper(depth);
        int start = out.writerIndex();
        out.writeInt(0);
        field.elements().forEach(element -> writeField(out, element, inner));
        out.setInt(start, out.writerIndex() - start - Integer.BYTES);
      }
    }
  }

  /** The bytes that the writer produces. */
  public static byte[] encode(Consumer<ByteBuf> writer) {
    ByteBuf out = Unpooled.buffer();
    try {
      writer.accept(out);
      return ByteBufUtil.getBytes(out);
    } finally {
      out.release();
    }
  }
}
