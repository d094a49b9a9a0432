package io.warrenmq.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/** Encodes frames. Hot paths do so once, and then patch the bytes. */
final class Frames {
  static final int METHOD = 1;
  static final int HEADER = 2;
  static final int BODY = 3;
  static final int HEARTBEAT = 8;
  static final int PAYLOAD_AT = 7;
  static final int OVERHEAD = 8;
  static final int MAX_BYTES = 131_072;
  static final int MAX_PAYLOAD = MAX_BYTES - OVERHEAD;

  /** The unused field with which many methods start. */
  static final short RESERVED = 0;

  static final byte NO_FLAGS = 0;

  private Frames() {}

  static byte[] method(int channel, int method, Object... arguments) {
    byte[] encoded = fields(arguments);
    return frame(
        METHOD,
        channel,
        ByteBuffer.allocate(4 + encoded.length).putInt(method).put(encoded).array());
  }

  static byte[] frame(int type, int channel, byte[] payload) {
    return ByteBuffer.allocate(payload.length + OVERHEAD)
        .put((byte) type)
        .putShort((short) channel)
        .putInt(payload.length)
        .put(payload)
        .put((byte) 0xCE)
        .array();
  }

  /** A String is a short string, a byte[] a long one, a Map a table of strings and integers. */
  static byte[] fields(Object... values) {
    ByteBuffer out = ByteBuffer.allocate(512);
    for (Object value : values) {
      switch (value) {
        case Byte number -> out.put(number);
        case Short number -> out.putShort(number);
        case Integer number -> out.putInt(number);
        case Long number -> out.putLong(number);
        case String text -> {
          byte[] bytes = text.getBytes(UTF_8);
          out.put((byte) bytes.length).put(bytes);
        }
        default -> {
          byte[] bytes = value instanceof Map<?, ?> table ? entries(table) : (byte[]) value;
          out.putInt(bytes.length).put(bytes);
        }
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private static byte[] entries(Map<?, ?> table) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    table.forEach((key, value) ->
        out.writeBytes(
            value instanceof String text
                ? fields(key, (byte) 'S', text.getBytes(UTF_8))
                : fields(key, (byte) 'I', value)));
    return out.toByteArray();
  }
}
