package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Properties;
import io.warrenmq.broker.protocol.Property;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Messages whose whole body follows from their number, so that any damage shows. */
final class Numbered {
  private Numbered() {}

  /** Most are small, and one in sixteen is larger than the store's buffers in these tests. */
  static byte[] body(int number) {
    SplittableRandom random = new SplittableRandom(number);
    byte[] body = new byte[Integer.BYTES + random.nextInt(random.nextInt(16) == 0 ? 900 : 60)];
    random.nextBytes(body);
    return ByteBuffer.wrap(body).putInt(number).array();
  }

  static Message message(int number, Address to, boolean persistent, int priority) {
    Properties properties =
        Properties.NONE
            .with(Property.DELIVERY_MODE, persistent ? 2 : 1)
            .with(Property.PRIORITY, priority);
    return Message.of(to, properties, body(number), 0);
  }

  static int returnsOf(Message message) {
    return (int) message.properties().headers().number("x-delivery-count", 0);
  }

  static int numberOf(Message message) {
    return numberOf(message.copyOfBody());
  }

  static int numberOf(byte[] body) {
    int number = ByteBuffer.wrap(body).getInt();
    if (!Arrays.equals(body, body(number))) {
      throw new AssertionError("message " + number + " was delivered damaged");
    }
    return number;
  }
}
