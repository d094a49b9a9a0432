package io.warrenmq.broker.protocol;

import io.netty.buffer.Unpooled;
import java.util.Arrays;

/**
 * A fuzz target for Jazzer: any bytes as a field table and as a message's properties. What is
 * accepted must parse, and must mean the same when it has been written and read again.
 */
public final class FieldTableFuzzer {
  private static final Address ADDRESS = Address.of("", "");

  private FieldTableFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    asTable(input);
    asProperties(input);
  }

  private static void asTable(byte[] input) {
    FieldTable table;
    try {
      table = Wire.readFields(Unpooled.wrappedBuffer(input));
    } catch (AmqpException | IndexOutOfBoundsException refused) {
      return;
    }
    byte[] written = Wire.encode(out -> Wire.writeTable(out, table));
    FieldTable again = Wire.readTable(Unpooled.wrappedBuffer(written));
    require(again.equals(table) && again.plain().keySet().equals(table.fields().keySet()));
  }

  private static void asProperties(byte[] input) {
    Message message;
    try {
      message = new Message(ADDRESS, input, input.length, 0, false);
    } catch (AmqpException refused) {
      return;
    }
    // A message that was let in is parsed later, where a failure would hit an innocent consumer.
    Message again = message.with(message.properties());
    require(again.properties().values().equals(message.properties().values()));
    require(Arrays.equals(again.with(again.properties()).content(), again.content()));
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new AssertionError("writing and reading changed the value");
    }
  }
}
