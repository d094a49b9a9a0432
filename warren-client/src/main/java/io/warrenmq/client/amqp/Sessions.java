package io.warrenmq.client.amqp;

import com.rabbitmq.client.Channel;
import io.warrenmq.client.Queue;
import io.warrenmq.client.spi.Outgoing;
import io.warrenmq.client.spi.Puller;
import io.warrenmq.client.spi.Session;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * Opens dedicated channels. One that has only carried sends, all answered, serves a later {@code
 * invoke} too, which spares that the round trips of opening and closing.
 */
final class Sessions {
  private static final int MOST_IDLE = 8;

  private final QueueNames names;
  private final DelayRoutes delays;
  private final BlockingQueue<AmqpSession> idle = new ArrayBlockingQueue<>(MOST_IDLE);

  Sessions(QueueNames names, DelayRoutes delays) {
    this.names = names;
    this.delays = delays;
  }

  Session open(Link link, boolean transactional) {
    for (AmqpSession used; !transactional && (used = idle.poll()) != null; ) {
      if (used.isSound()) {
        return new Reused(link, used);
      }
      used.discard();
    }
    return openNew(link, transactional);
  }

  private AmqpSession openNew(Link link, boolean transactional) {
    return AmqpSession.open(link, transactional, names, delays, idle::offer);
  }

  /**
   * The channel is in confirm mode, so a scope that begins with anything but a send gets a new one.
   */
  private final class Reused implements Session {
    private final Link link;
    private AmqpSession session;
    private boolean begun;

    Reused(Link link, AmqpSession session) {
      this.link = link;
      this.session = session;
    }

    @Override
    public void send(Outgoing outgoing) {
      begun = true;
      session.send(outgoing);
    }

    @Override
    public Puller pull(Queue queue) {
      return newUnlessBegun().pull(queue);
    }

    @Override
    public Channel channel() {
      return newUnlessBegun().channel();
    }

    @Override
    public void commit() {
      session.commit();
    }

    @Override
    public void close() {
      session.close();
    }

    private AmqpSession newUnlessBegun() {
      if (!begun) {
        AmqpSession used = session;
        session = openNew(link, false);
        begun = true;
        used.close();
      }
      return session;
    }
  }
}
