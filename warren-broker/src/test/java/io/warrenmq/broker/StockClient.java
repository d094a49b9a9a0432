package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** RabbitMQ's Java client, with messages that carry their numbers. */
final class StockClient implements AutoCloseable {
  static final long WAIT_MILLIS = 60_000;

  final Connection connection;
  final Channel channel;

  StockClient(Broker broker) throws Exception {
    this(broker.uri());
  }

  StockClient(URI uri) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(uri);
    factory.setAutomaticRecoveryEnabled(false);
    connection = factory.newConnection();
    channel = connection.createChannel();
    channel.confirmSelect();
  }

  StockClient declare(String queue) throws Exception {
    channel.queueDeclare(queue, true, false, false, null);
    return this;
  }

  void send(String queue, int number, int size, boolean persistent) throws Exception {
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties.Builder().deliveryMode(persistent ? 2 : 1).build();
    channel.basicPublish("", queue, properties, ByteBuffer.allocate(size).putInt(number).array());
  }

  /** Sends the numbers from 0 on, and waits for their confirms. */
  void fill(String queue, int count, int size, boolean persistent) throws Exception {
    for (int number = 0; number < count; number++) {
      send(queue, number, size, persistent);
    }
    awaitConfirms();
  }

  void awaitConfirms() throws Exception {
    channel.waitForConfirmsOrDie(WAIT_MILLIS);
  }

  /** The numbers of the messages as they come, on a channel of their own. */
  BlockingQueue<Integer> consume(String queue, int prefetch, boolean acknowledge) throws Exception {
    BlockingQueue<Integer> numbers = new LinkedBlockingQueue<>();
    Channel consuming = connection.createChannel();
    consuming.basicQos(prefetch);
    consuming.basicConsume(
        queue,
        false,
        (_, delivery) -> {
          if (acknowledge) {
            consuming.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          }
          numbers.add(ByteBuffer.wrap(delivery.getBody()).getInt());
        },
        _ -> {});
    return numbers;
  }

  /** Takes the numbers from 0 on, in order. */
  void drain(String queue, int count) throws Exception {
    expectInOrder(consume(queue, 100, true), count);
  }

  static void expectInOrder(BlockingQueue<Integer> numbers, int count) throws InterruptedException {
    for (int expected = 0; expected < count; expected++) {
      assertThat(numbers.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS)).isEqualTo(expected);
    }
  }

  @Override
  public void close() {
    connection.abort(5000);
  }
}
