package io.warrenmq.conformance.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * A connection with one channel and at most one consumer, so that its delivery tags do not depend
 * on a race between queues. It opens again whatever the broker closes.
 */
final class Client {
  /** RabbitMQ may apply this to another message, of a new queue with the same name. */
  static final String SETTLES_FOR_DELETED_QUEUE = "settles a delivery of a deleted queue";

  private final ConnectionFactory factory;
  private final List<Client> everyone;
  private final Map<Long, String> queueByTag = new ConcurrentHashMap<>();
  private final Queue<String> events = new ConcurrentLinkedQueue<>();
  private final List<Long> unsettled = new CopyOnWriteArrayList<>();
  private final List<Long> settledInTransaction = new ArrayList<>();
  private Connection connection;
  private Channel channel;
  private volatile boolean consuming;
  private boolean transactional;
  private boolean outlivedQueue;
  private int consumers;

  Client(ConnectionFactory factory, List<Client> everyone) {
    this.everyone = everyone;
    this.factory = factory;
  }

  Channel channel() throws IOException {
    if (connection == null || !connection.isOpen()) {
      try {
        connection = factory.newConnection();
      } catch (TimeoutException e) {
        throw new IllegalStateException(e);
      }
    }
    if (channel == null) {
      channel = connection.createChannel();
      channel.setDefaultConsumer(new DefaultConsumer(channel));
      channel.addReturnListener(it ->
          events.add(
              "returned %d %s '%s' '%s' %s"
                  .formatted(
                      it.getReplyCode(),
                      it.getReplyText(),
                      it.getExchange(),
                      it.getRoutingKey(),
                      describe(it.getProperties(), it.getBody()))));
    }
    return channel;
  }

  Object publish(
      String exchange, String key, boolean mandatory, BasicProperties properties, String body)
      throws IOException {
    channel().basicPublish(exchange, key, mandatory, properties, body.getBytes(UTF_8));
    if (channel.getNextPublishSeqNo() > 0) {
      try {
        return channel.waitForConfirms(30_000) ? "confirmed" : "refused";
      } catch (InterruptedException | TimeoutException e) {
        throw new IllegalStateException("A publish was not confirmed", e);
      }
    }
    return null;
  }

  Object get(String queue, boolean autoAck) throws IOException {
    GetResponse got = channel().basicGet(queue, autoAck);
    if (got == null) {
      return "empty";
    }
    String message = receive(queue, got.getEnvelope(), got.getProps(), got.getBody(), autoAck);
    return message + ", " + got.getMessageCount() + " left";
  }

  Object consume(String queue, boolean autoAck, boolean exclusive, Map<String, Object> arguments)
      throws IOException {
    if (!consuming) {
      consuming = true;
      consumers++;
      channel()
          .basicConsume(
              queue,
              autoAck,
              consumerTag(),
              false,
              exclusive,
              arguments,
              (_, it) ->
                  events.add(
                      receive(queue, it.getEnvelope(), it.getProperties(), it.getBody(), autoAck)),
              _ -> {
                consuming = false;
                events.add("cancelled");
              });
    }
    return null;
  }

  Object limitPrefetch(int count, boolean global) throws IOException {
    // RabbitMQ counts outstanding gets against a new global limit, and never takes them off again.
    if (!global || (unsettled.isEmpty() && settledInTransaction.isEmpty())) {
      channel().basicQos(count, global);
    }
    return null;
  }

  Object cancel() throws IOException {
    if (consuming) {
      consuming = false;
      channel.basicCancel(consumerTag());
    }
    return null;
  }

  /** Acknowledges or rejects one of the unsettled deliveries, if there are any. */
  Object settle(String verb, int choice, boolean multiple) throws IOException {
    if (unsettled.isEmpty()) {
      return "nothing to settle";
    }
    noteSettlement();
    long tag = unsettled.get(choice % unsettled.size());
    List<Long> covered = unsettled.stream().filter(it -> multiple ? it <= tag : it == tag).toList();
    unsettled.removeAll(covered);
    if (transactional) {
      settledInTransaction.addAll(covered);
    }
    if (verb.equals("ack")) {
      channel.basicAck(tag, multiple);
    } else if (multiple) {
      channel.basicNack(tag, true, verb.equals("requeue"));
    } else {
      channel.basicReject(tag, verb.equals("requeue"));
    }
    return null;
  }

  private void noteSettlement() {
    if (outlivedQueue) {
      events.add(SETTLES_FOR_DELETED_QUEUE);
    }
  }

  Object deleteQueue(String queue, boolean ifUnused, boolean ifEmpty) throws IOException {
    Object answer = channel().queueDelete(queue, ifUnused, ifEmpty);
    for (Client client : everyone) {
      client.outlivedQueue |=
          Stream.concat(client.unsettled.stream(), client.settledInTransaction.stream())
              .anyMatch(tag -> queue.equals(client.queueByTag.get(tag)));
    }
    return answer;
  }

  Object recover() throws IOException {
    noteSettlement();
    unsettled.clear();
    channel().basicRecover(true);
    return null;
  }

  /** Begins transactions if the channel has none yet, else ends the current one. */
  Object transact(boolean commit) throws IOException {
    if (!transactional) {
      channel().txSelect();
      transactional = true;
      return "selected";
    }
    if (commit) {
      noteSettlement();
      channel.txCommit();
    } else {
      channel.txRollback();
      unsettled.addAll(settledInTransaction);
      unsettled.sort(null);
    }
    settledInTransaction.clear();
    return null;
  }

  Object closeChannel() throws IOException {
    if (channel != null) {
      channel.abort();
      forgetChannel();
    }
    return null;
  }

  Object closeConnection() {
    if (connection != null) {
      connection.abort();
      forgetChannel();
    }
    return null;
  }

  /** Never one that was used before, whose deliveries RabbitMQ would credit to the new consumer. */
  private String consumerTag() {
    return "consumer-%09d".formatted(consumers);
  }

  boolean isConsuming() {
    return consuming;
  }

  /** Asks a question that changes nothing; what the broker sent before its answer has arrived. */
  void roundTrip() {
    try {
      if (channel != null) {
        channel.exchangeDeclarePassive("amq.direct");
      }
    } catch (IOException | ShutdownSignalException e) {
      rethrowUnlessClosed(e);
    }
  }

  /** Lets a failure pass if the broker closed the channel, which {@link #takeEvents} reports. */
  void rethrowUnlessClosed(Exception failure) {
    if (channel == null || channel.isOpen()) {
      throw new IllegalStateException(failure);
    }
  }

  List<String> takeEvents() {
    List<String> taken = new ArrayList<>();
    for (String event; (event = events.poll()) != null; ) {
      taken.add(event);
    }
    if (channel != null && !channel.isOpen()) {
      taken.add(describe(channel.getCloseReason()));
      if (channel.getCloseReason().isHardError()) {
        closeConnection();
      }
      forgetChannel();
    }
    return taken;
  }

  private void forgetChannel() {
    channel = null;
    consuming = false;
    transactional = false;
    outlivedQueue = false;
    unsettled.clear();
    settledInTransaction.clear();
  }

  private String receive(
      String queue, Envelope envelope, BasicProperties properties, byte[] body, boolean autoAck) {
    if (!autoAck) {
      unsettled.add(envelope.getDeliveryTag());
      queueByTag.put(envelope.getDeliveryTag(), queue);
    }
    return "tag %d%s '%s' '%s' %s"
        .formatted(
            envelope.getDeliveryTag(),
            envelope.isRedeliver() ? " again" : "",
            envelope.getExchange(),
            envelope.getRoutingKey(),
            describe(properties, body));
  }

  private static String describe(ShutdownSignalException signal) {
    if (signal.getReason() instanceof AMQP.Channel.Close close) {
      return "channel closed %d %s (%d.%d)"
          .formatted(
              close.getReplyCode(), close.getReplyText(), close.getClassId(), close.getMethodId());
    }
    if (signal.getReason() instanceof AMQP.Connection.Close close) {
      return "connection closed %d %s (%d.%d)"
          .formatted(
              close.getReplyCode(), close.getReplyText(), close.getClassId(), close.getMethodId());
    }
    return "connection lost";
  }

  private static String describe(BasicProperties properties, byte[] body) {
    return "%s mode=%s priority=%s expiration=%s headers=%s"
        .formatted(
            new String(body, UTF_8),
            properties.getDeliveryMode(),
            properties.getPriority(),
            properties.getExpiration(),
            comparable(properties.getHeaders()));
  }

  /** Sorts tables, shows the width of numbers and hides the time of day. */
  private static Object comparable(Object value) {
    if (value instanceof Map<?, ?> table) {
      Map<String, Object> sorted = new TreeMap<>();
      table.forEach((name, field) -> sorted.put(name.toString(), comparable(field)));
      return sorted;
    }
    if (value instanceof List<?> array) {
      return array.stream().map(Client::comparable).toList();
    }
    if (value instanceof Number) {
      return value.getClass().getSimpleName() + " " + value;
    }
    return value instanceof Date ? "a time" : value;
  }
}
