package io.warrenmq.broker.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** An exchange and a routing key, also as the two short strings that every delivery repeats. */
public final class Address {
  private final String exchange;
  private final String routingKey;
  private final byte[] bytes;

  private Address(String exchange, String routingKey, byte[] bytes) {
    this.exchange = exchange;
    this.routingKey = routingKey;
    this.bytes = bytes;
  }

  public static Address of(String exchange, String routingKey) {
    byte[] bytes =
        Wire.encode(out -> {
          Wire.writeShortString(out, exchange);
          Wire.writeShortString(out, routingKey);
        });
    return new Address(exchange, routingKey, bytes);
  }

  /** Takes over the array. */
  public static Address decode(byte[] bytes) {
    ByteBuf in = Unpooled.wrappedBuffer(bytes);
    return new Address(Wire.readShortString(in), Wire.readShortString(in), bytes);
  }

  public String exchange() {
    return exchange;
  }

  public String routingKey() {
    return routingKey;
  }

  /** Shared: not to be changed. */
  public byte[] bytes() {
    return bytes;
  }
}
