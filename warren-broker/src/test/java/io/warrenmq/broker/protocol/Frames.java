package io.warrenmq.broker.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.warrenmq.broker.capacity.Limits;
import java.util.function.Consumer;

/** What a client sends, as bytes. */
public final class Frames {
  @SuppressWarnings("MutablePublicArray") // Only ever sent.
  public static final byte[] PROTOCOL_HEADER = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};

  private Frames() {}

  public static byte[] frame(int type, int channel, byte[] payload) {
    return Wire.encode(out ->
        out.writeByte(type)
            .writeShort(channel)
            .writeInt(payload.length)
            .writeBytes(payload)
            .writeByte(Frame.END));
  }

  public static byte[] method(int channel, int method, Consumer<ByteBuf> arguments) {
    return frame(Frame.METHOD, channel, Wire.encode(out -> arguments.accept(out.writeInt(method))));
  }

  public static byte[] join(byte[]... parts) {
    return Wire.encode(out -> {
      for (byte[] part : parts) {
        out.writeBytes(part);
      }
    });
  }

  /** Start-ok, tune-ok and open. */
  public static byte[] logIn(String user, String password, int heartbeatSeconds) {
    return join(
        method(
            0,
            Method.CONNECTION_START_OK,
            out -> {
              Wire.writeTable(out, FieldTable.EMPTY);
              Wire.writeShortString(out, "PLAIN");
              Wire.writeLongString(out, ("\0" + user + "\0" + password).getBytes(UTF_8));
              Wire.writeShortString(out, "en_US");
            }),
        method(
            0,
            Method.CONNECTION_TUNE_OK,
            out ->
                out.writeShort(Limits.DEFAULT_CHANNEL_MAX)
                    .writeInt(Limits.FRAME_BYTES)
                    .writeShort(heartbeatSeconds)),
        method(0, Method.CONNECTION_OPEN, out -> out.writeByte(1).writeByte('/').writeShort(0)));
  }

  public static byte[] openChannel(int channel) {
    return method(channel, Method.CHANNEL_OPEN, out -> out.writeByte(0));
  }

  /** A declaration whose arguments are the given bytes, their length included. */
  public static byte[] declareQueue(String name, byte[] arguments) {
    return method(
        1,
        Method.QUEUE_DECLARE,
        out -> {
          Wire.writeShortString(out.writeShort(0), name);
          out.writeByte(2).writeBytes(arguments);
        });
  }

  public static byte[] publish(int channel, String queue) {
    return method(
        channel,
        Method.BASIC_PUBLISH,
        out -> {
          Wire.writeShortString(out.writeShort(0).writeByte(0), queue);
          out.writeByte(0);
        });
  }

  /** With no properties given, it has none. */
  public static byte[] contentHeader(int channel, long bodySize, byte... properties) {
    return frame(
        Frame.HEADER,
        channel,
        Wire.encode(out ->
            out.writeShort(Frame.BASIC_CLASS)
                .writeShort(0)
                .writeLong(bodySize)
                .writeBytes(properties.length == 0 ? new byte[2] : properties)));
  }

  /** Without acknowledgements, so that only the socket limits deliveries. */
  public static byte[] consume(String queue) {
    return method(
        1,
        Method.BASIC_CONSUME,
        out -> {
          Wire.writeShortString(out.writeShort(0), queue);
          out.writeByte(0).writeByte(2).writeInt(0);
        });
  }

  /** A table that holds a table, and so on. */
  public static byte[] nestedTables(int depth) {
    return Wire.encode(out -> {
      for (int inner = depth - 1; inner > 0; inner--) {
        out.writeInt(inner * 6).writeByte(0).writeByte('F');
      }
      out.writeInt(0);
    });
  }
}
