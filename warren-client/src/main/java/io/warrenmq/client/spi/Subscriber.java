package io.warrenmq.client.spi;

import java.util.List;

/** The client's end of a subscription. Both methods are quick, so an I/O thread may call them. */
public interface Subscriber {
  /** Takes the next deliveries, in the order of handling. */
  void deliver(List<Incoming> deliveries);

  /** The subscription has ended by itself, and its unsettled deliveries are the broker's again. */
  void lost(String reason);
}
