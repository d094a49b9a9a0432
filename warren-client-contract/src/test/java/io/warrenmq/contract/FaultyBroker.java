package io.warrenmq.contract;

/** A broker whose links, process and resources a test can make fail. */
interface FaultyBroker extends BrokerUnderTest {
  /** The AMQP port, for a proxy to lead to. It stays the same through restarts. */
  int port();

  /** Stops the broker and starts it again with its data. */
  void restart();

  /** Raises or clears an alarm that blocks publishers. */
  void alarm(boolean raised);
}
