package io.warrenmq.bench.client;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;

/** Numbered payloads of one size, as bytes or as JSON. */
record Payload(int size, boolean json) {
  static final Payload SMALL = new Payload(100, false);
  static final List<Payload> ALL =
      List.of(SMALL, new Payload(100, true), new Payload(10_000, false), new Payload(10_000, true));

  /** Random, since RocketMQ's client would compress anything else to nothing. */
  private static final String TEXT =
      new Random(1)
          .ints(10_000, 'a', 'z' + 1)
          .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
          .toString();

  private static final int JSON_OVERHEAD = 28;

  public record Item(long number, String text) {}

  Class<?> type() {
    return json ? Item.class : byte[].class;
  }

  Object of(long number) {
    return json
        ? new Item(number, TEXT.substring(0, size - JSON_OVERHEAD))
        : ByteBuffer.allocate(size).putLong(number).array();
  }

  static long numberOf(Object payload) {
    return payload instanceof Item item ? item.number : ByteBuffer.wrap((byte[]) payload).getLong();
  }

  String name() {
    return (size < 1000 ? size + "B" : size / 1000 + "KB") + (json ? "-json" : "");
  }
}
