package io.warrenmq.broker.store;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Wire;

/** One of the {@link Definitions}, as repair handles it. */
public record Definition(String kind, FieldTable fields) {
  static Definition decode(byte[] bytes) throws MalformedException {
    try {
      ByteBuf in = Unpooled.wrappedBuffer(bytes);
      return new Definition(Wire.readShortString(in), Wire.readTable(in));
    } catch (AmqpException | IndexOutOfBoundsException invalid) {
      throw new MalformedException("a definition is invalid");
    }
  }

  /** Returns the bytes if they can be decoded. */
  static byte[] checked(byte[] bytes) throws MalformedException {
    decode(bytes);
    return bytes;
  }
}
