package io.warrenmq.client.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.ShutdownSignalException;
import io.warrenmq.client.Message;
import io.warrenmq.client.spi.Incoming;
import io.warrenmq.client.spi.Puller;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes messages with {@code basic.get}. A consumer would wait more cheaply, but its leaving
 * deletes an auto-delete queue, and what it prefetched counts as delivered.
 */
final class AmqpPuller implements Puller {
  private static final Logger LOG = LoggerFactory.getLogger(AmqpPuller.class);
  private static final long FIRST_WAIT_NANOS = 1_000_000;
  private static final long LONGEST_WAIT_NANOS = 50_000_000;

  private final Link link;
  private final Channel channel;
  private final boolean ownsChannel;
  private final String queue;
  private final QueueNames names;
  private final Set<Pulled> unsettled = ConcurrentHashMap.newKeySet();

  AmqpPuller(Link link, Channel channel, boolean ownsChannel, String queue, QueueNames names) {
    this.link = link;
    this.channel = channel;
    this.ownsChannel = ownsChannel;
    this.queue = queue;
    this.names = names;
  }

  @Override
  public Optional<Incoming> next(Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    for (long wait = FIRST_WAIT_NANOS; ; wait = Math.min(2 * wait, LONGEST_WAIT_NANOS)) {
      GetResponse got;
      try {
        got = channel.basicGet(names.onBroker(queue), false);
      } catch (IOException | ShutdownSignalException e) {
        throw AmqpErrors.translate("receive from queue '" + queue + "'", e);
      }
      if (got != null) {
        Pulled pulled =
            new Pulled(
                got.getEnvelope().getDeliveryTag(),
                AmqpMessages.received(queue, got.getEnvelope(), got.getProps(), got.getBody()));
        if (!ownsChannel) {
          unsettled.add(pulled);
        }
        return Optional.of(pulled);
      }
      long left = deadline - System.nanoTime();
      if (left <= 0 || Thread.currentThread().isInterrupted()) {
        return Optional.empty();
      }
      LockSupport.parkNanos(Math.min(wait, left));
    }
  }

  @Override
  public void close() {
    if (ownsChannel) {
      link.closeChannel(channel);
    } else {
      unsettled.forEach(Pulled::release);
    }
  }

  private final class Pulled implements Incoming {
    private final long tag;
    private final Message message;

    Pulled(long tag, Message message) {
      this.tag = tag;
      this.message = message;
    }

    @Override
    public Message message() {
      return message;
    }

    @Override
    public void ack() {
      settle(true);
    }

    @Override
    public void release() {
      settle(false);
    }

    private void settle(boolean done) {
      unsettled.remove(this);
      try {
        if (done) {
          channel.basicAck(tag, false);
        } else {
          channel.basicReject(tag, true);
        }
      } catch (IOException | ShutdownSignalException e) {
        LOG.debug("The channel is gone, so the broker will deliver the message again", e);
      }
    }
  }
}
