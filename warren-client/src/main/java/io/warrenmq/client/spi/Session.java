package io.warrenmq.client.spi;

import com.rabbitmq.client.Channel;
import io.warrenmq.client.Queue;

/**
 * A dedicated link, for one thread, whose operations reach the broker in the order of the calls.
 */
public interface Session extends AutoCloseable {
  /** As {@link Transport#send}. In a transaction the outcome is reported during {@link #commit}. */
  void send(Outgoing outgoing);

  /** As {@link Transport#pull}. In a transaction, acknowledgements count once it commits. */
  Puller pull(Queue queue);

  /** The native AMQP channel. */
  Channel channel();

  /** Commits a transactional session. */
  void commit();

  /** Ends the session, rolling back what is not committed. */
  @Override
  void close();
}
