package io.warrenmq.rocketmq;

import io.warrenmq.client.Message;
import io.warrenmq.client.spi.Incoming;

/**
 * A message handed out from a cursor. {@code onSettled} runs after its acknowledgement or release.
 */
record Delivery(Message message, Cursor cursor, Cursor.Entry entry, Runnable onSettled)
    implements Incoming {
  static Delivery of(String queue, Cursor cursor, Cursor.Entry entry, Runnable onSettled) {
    return new Delivery(
        Messages.received(entry.raw(), cursor.part.broker(), queue, entry.redelivered()),
        cursor,
        entry,
        onSettled);
  }

  @Override
  public void ack() {
    cursor.acknowledge(entry.offset());
    onSettled.run();
  }

  @Override
  public void release() {
    cursor.release(entry);
    onSettled.run();
  }
}
