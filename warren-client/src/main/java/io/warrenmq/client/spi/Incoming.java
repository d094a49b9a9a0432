package io.warrenmq.client.spi;

import io.warrenmq.client.Message;

/** One delivery. It is settled at most once, from any thread; after a loss that does nothing. */
public interface Incoming {
  /** The one header of a message whose own could not be read. It holds their bytes. */
  String UNREAD_HEADERS = "warren-unread-headers";

  /** The message, with its {@link Message#arrival} set and attempt 1 in it. */
  Message message();

  /** Removes the message from its queue. Deliveries are acknowledged in any order. */
  void ack();

  /** Hands the message back, to be delivered again. */
  void release();
}
