package io.warrenmq.client.spi;

/** The client's end of a subscription. Both methods are quick, so an I/O thread may call them. */
public interface Subscriber {
  /** Takes the next delivery; the order of calls is the order of handling. */
  void deliver(Incoming incoming);

  /** The subscription has ended by itself, and its unsettled deliveries are the broker's again. */
  void lost(String reason);
}
