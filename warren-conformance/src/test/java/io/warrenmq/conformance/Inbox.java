package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.GetResponse;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A consumer that keeps what it is sent. */
final class Inbox extends DefaultConsumer {
  private final List<GetResponse> messages = new CopyOnWriteArrayList<>();
  private volatile boolean cancelledByBroker;
  private String consumerTag;

  private Inbox(Channel channel) {
    super(channel);
  }

  /** Consumes with manual acknowledgement and arguments given as name, value, name, value. */
  static Inbox of(Channel channel, String queue, Object... arguments) throws IOException {
    Inbox inbox = new Inbox(channel);
    inbox.consumerTag = channel.basicConsume(queue, false, BrokerFixture.table(arguments), inbox);
    return inbox;
  }

  static Inbox autoAck(Channel channel, String queue) throws IOException {
    Inbox inbox = new Inbox(channel);
    inbox.consumerTag = channel.basicConsume(queue, true, inbox);
    return inbox;
  }

  static Inbox exclusive(Channel channel, String queue) throws IOException {
    Inbox inbox = new Inbox(channel);
    inbox.consumerTag = channel.basicConsume(queue, false, "", false, true, null, inbox);
    return inbox;
  }

  /** Waits until these, and no others, are all the bodies that have arrived so far. */
  void expect(String... bodies) {
    BrokerFixture.await().until(() -> messages.size() >= bodies.length);
    assertThat(messages).map(BrokerFixture::body).containsExactly(bodies);
  }

  /** Waits for a message, counting from 0. */
  GetResponse message(int index) {
    BrokerFixture.await().until(() -> messages.size() > index);
    return messages.get(index);
  }

  void ack(int index) throws IOException {
    getChannel().basicAck(BrokerFixture.tag(message(index)), false);
  }

  void cancel() throws IOException {
    getChannel().basicCancel(consumerTag);
  }

  String consumerTag() {
    return consumerTag;
  }

  boolean isCancelledByBroker() {
    return cancelledByBroker;
  }

  @Override
  public void handleDelivery(
      String tag, Envelope envelope, BasicProperties properties, byte[] body) {
    messages.add(new GetResponse(envelope, properties, body, 0));
  }

  @Override
  public void handleCancel(String tag) {
    cancelledByBroker = true;
  }
}
