package io.warrenmq.embedded;

import io.warrenmq.broker.Broker;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Queue;
import io.warrenmq.client.QueueInfo;
import io.warrenmq.client.spi.Outgoing;
import io.warrenmq.client.spi.Puller;
import io.warrenmq.client.spi.Session;
import io.warrenmq.client.spi.Subscriber;
import io.warrenmq.client.spi.Subscription;
import io.warrenmq.client.spi.Transport;
import java.util.Optional;

/** The AMQP transport to a broker of its own, so that a program behaves as it will on any other. */
record EmbeddedTransport(Broker broker, Transport amqp) implements Transport {
  @Override
  public void send(Outgoing outgoing) {
    amqp.send(outgoing);
  }

  @Override
  public Destination replyDestination(String replyTo) {
    return amqp.replyDestination(replyTo);
  }

  @Override
  public void declare(Declarable declarable) {
    amqp.declare(declarable);
  }

  @Override
  public void delete(Declarable declarable) {
    amqp.delete(declarable);
  }

  @Override
  public long purge(Queue queue) {
    return amqp.purge(queue);
  }

  @Override
  public Optional<QueueInfo> info(Queue queue) {
    return amqp.info(queue);
  }

  @Override
  public Subscription subscribe(Queue queue, int prefetch, boolean ordered, Subscriber subscriber) {
    return amqp.subscribe(queue, prefetch, ordered, subscriber);
  }

  @Override
  public Puller pull(Queue queue) {
    return amqp.pull(queue);
  }

  @Override
  public Session openSession(boolean transactional) {
    return amqp.openSession(transactional);
  }

  @Override
  public Optional<String> problem() {
    return amqp.problem();
  }

  @Override
  public <T> Optional<T> unwrap(Class<T> type) {
    return type == Broker.class ? Optional.of(type.cast(broker)) : amqp.unwrap(type);
  }

  @Override
  public void close() {
    try (broker) {
      amqp.close();
    }
  }
}
