package io.warrenmq.client.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Consumer;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.ShutdownSignalException;
import io.warrenmq.client.spi.Incoming;
import io.warrenmq.client.spi.Subscriber;
import io.warrenmq.client.spi.Subscription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A consumer on a channel of its own. */
final class AmqpSubscription implements Subscription {
  private final Link link;
  private final Channel channel;
  private final String queue;
  private final String onBroker;
  private final Subscriber subscriber;
  private final Acks acks;

  /**
   * Confined to the loop. A whole read is handed on at once; one by one, a quick handler's thread
   * would sleep and wake for each.
   */
  private List<Incoming> read = new ArrayList<>();

  private final Consumer consumer;
  private @Nullable String consumerTag;

  private AmqpSubscription(
      Link link, String queue, String onBroker, int prefetch, Subscriber subscriber) {
    this.link = link;
    this.queue = queue;
    this.onBroker = onBroker;
    this.subscriber = subscriber;
    channel = link.openChannel();
    acks = new Acks(link, channel, prefetch);

    consumer = newConsumer();
  }

  static AmqpSubscription open(
      Link link, String queue, String onBroker, int prefetch, Subscriber subscriber) {
    AmqpSubscription subscription =
        new AmqpSubscription(link, queue, onBroker, prefetch, subscriber);
    try {
      link.wireOf(subscription.channel)
          .reader()
          .deliverTo(subscription.consumer, subscription.channel);
      subscription.channel.basicQos(prefetch);
      subscription.consume();
    } catch (IOException | ShutdownSignalException e) {
      link.closeChannel(subscription.channel);
      throw AmqpErrors.translate("consume from queue '" + queue + "'", e);
    }
    subscription.channel.addShutdownListener(cause -> subscriber.lost(AmqpErrors.describe(cause)));
    return subscription;
  }

  @Override
  public void pause() {
    String tag = consumerTag;
    consumerTag = null;
    try {
      if (tag != null) {
        channel.basicCancel(tag);
        link.awaitOnLoop(this::handOn);
      }
    } catch (IOException | ShutdownSignalException e) {
      throw AmqpErrors.translate("stop consuming from queue '" + queue + "'", e);
    }
  }

  @Override
  public void resume() {
    try {
      consume();
    } catch (IOException | ShutdownSignalException e) {
      throw AmqpErrors.translate("consume from queue '" + queue + "'", e);
    }
  }

  @Override
  public void close() {
    link.awaitOnLoop(acks::flush);
    link.closeChannel(channel);
  }

  private void consume() throws IOException {
    consumerTag = channel.basicConsume(onBroker, false, consumer);
  }

  private void handOn() {
    List<Incoming> all = read;
    read = new ArrayList<>();
    subscriber.deliver(all);
  }

  private Consumer newConsumer() {
    return new DefaultConsumer(channel) {
      @Override
      public void handleDelivery(
          String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
        if (read.isEmpty()) {
          link.onLoop(AmqpSubscription.this::handOn);
        }
        read.add(
            acks.track(
                envelope.getDeliveryTag(),
                AmqpMessages.received(queue, envelope, properties, body)));
      }

      @Override
      public void handleCancel(String tag) {
        subscriber.lost(
            "the broker cancelled the consumer, as it does when a queue is deleted or its node fails");
      }
    };
  }
}
