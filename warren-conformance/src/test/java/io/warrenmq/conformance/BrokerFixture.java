package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.LongString;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty virtual host on one broker, and short words for what tests often do. */
abstract class BrokerFixture {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private final List<Connection> connections = new ArrayList<>();
  Peer peer;
  ConnectionFactory factory;
  Connection connection;
  Channel channel;
  private Channel confirming;

  interface ChannelAction {
    void run(Channel channel) throws Exception;
  }

  abstract Peer peer();

  @BeforeEach
  void openVirtualHost() throws Exception {
    peer = peer();
    factory = peer.freshVirtualHost();
    reconnect();
  }

  @AfterEach
  void closeConnections() {
    connections.forEach(it -> it.abort((int) PATIENCE.toMillis()));
  }

  void reconnect() throws Exception {
    connection = connect(factory);
    channel = connection.createChannel();
    confirming = connection.createChannel();
    confirming.confirmSelect();
  }

  Connection connect(ConnectionFactory from) throws Exception {
    Connection opened = from.newConnection();
    connections.add(opened);
    return opened;
  }

  /** Returns a factory for a new user with these permissions in the test's virtual host. */
  ConnectionFactory user(String configure, String write, String read) {
    ConnectionFactory user = factory.clone();
    user.setUsername("user-" + UUID.randomUUID());
    user.setPassword("pässword");
    peer.createUser(user.getUsername(), user.getPassword());
    peer.permit(factory.getVirtualHost(), user.getUsername(), configure, write, read);
    return user;
  }

  /** Declares a durable queue with arguments given as name, value, name, value. */
  void declare(String queue, Object... arguments) throws IOException {
    channel.queueDeclare(queue, true, false, false, table(arguments));
  }

  /** Declares a queue whose dead letters go to the queue "dead". */
  void declareWithDeadLetters(String queue, Object... arguments) throws IOException {
    declare("dead");
    Map<String, Object> all = table(arguments);
    all.putAll(table("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "dead"));
    channel.queueDeclare(queue, true, false, false, all);
  }

  void declareBound(String queue, String exchange, String key) throws IOException {
    declare(queue);
    channel.queueBind(queue, exchange, key);
  }

  /** Publishes and waits; returns whether the broker accepted the message. */
  boolean publish(String exchange, String key, BasicProperties.Builder properties, String body)
      throws Exception {
    confirming.basicPublish(exchange, key, properties.build(), body.getBytes(UTF_8));
    return confirming.waitForConfirms(PATIENCE.toMillis());
  }

  boolean publish(String exchange, String key, String body) throws Exception {
    return publish(exchange, key, properties(), body);
  }

  void send(String queue, String... bodies) throws Exception {
    for (String body : bodies) {
      assertThat(publish("", queue, body)).as("confirm of %s", body).isTrue();
    }
  }

  /** Waits for a message and takes it on {@link #channel}, unacknowledged. */
  GetResponse get(String queue) {
    return await().until(() -> channel.basicGet(queue, false), got -> got != null);
  }

  /** Takes and acknowledges all that is ready. */
  List<String> drain(String queue) throws IOException {
    List<String> bodies = new ArrayList<>();
    for (GetResponse got; (got = channel.basicGet(queue, true)) != null; ) {
      bodies.add(body(got));
    }
    return bodies;
  }

  void awaitReady(String queue, long count) {
    await().untilAsserted(() -> assertThat(channel.messageCount(queue)).isEqualTo(count));
  }

  boolean exists(ChannelAction passiveDeclare) throws Exception {
    Channel probe = connection.createChannel();
    boolean found = catchThrowable(() -> passiveDeclare.run(probe)) == null;
    if (found) {
      probe.close();
    } else {
      assertThat(((AMQP.Channel.Close) probe.getCloseReason().getReason()).getReplyCode())
          .isEqualTo(404);
    }
    return found;
  }

  boolean queueExists(String queue) throws Exception {
    return exists(it -> it.queueDeclarePassive(queue));
  }

  boolean exchangeExists(String exchange) throws Exception {
    return exists(it -> it.exchangeDeclarePassive(exchange));
  }

  AMQP.Channel.Close assertClosesChannel(int code, String text, ChannelAction action)
      throws IOException {
    return assertClosesChannel(connection, code, text, action);
  }

  /** Runs the action on a new channel, which the broker must close while the connection lives. */
  AMQP.Channel.Close assertClosesChannel(Connection on, int code, String text, ChannelAction action)
      throws IOException {
    AMQP.Channel.Close close = closeOf(on, AMQP.Channel.Close.class, action);
    assertThat(close.getReplyCode() + " " + close.getReplyText()).isEqualTo(code + " " + text);
    assertThat(on.isOpen()).isTrue();
    return close;
  }

  /** Runs the action on a new connection, which the broker must close. */
  void assertClosesConnection(int code, String text, ChannelAction action) throws Exception {
    AMQP.Connection.Close close = closeOf(connect(factory), AMQP.Connection.Close.class, action);
    assertThat(close.getReplyCode() + " " + close.getReplyText()).isEqualTo(code + " " + text);
  }

  void assertPreconditionFails(String text, ChannelAction action) throws IOException {
    assertClosesChannel(406, "PRECONDITION_FAILED - " + text, action);
  }

  static <T> T closeOf(Connection on, Class<T> level, ChannelAction action) throws IOException {
    Channel victim = on.createChannel();
    Throwable thrown = catchThrowable(() -> action.run(victim));
    await().alias("the broker to refuse; the action threw " + thrown).until(() -> !victim.isOpen());
    assertThat(victim.getCloseReason().getReason()).isInstanceOf(level);
    return level.cast(victim.getCloseReason().getReason());
  }

  /** Names a queue as reply texts do. */
  String queue(String name) {
    return "queue '" + name + "' in vhost '" + factory.getVirtualHost() + "'";
  }

  /** Names an exchange as reply texts do. */
  String exchange(String name) {
    return "exchange '" + name + "' in vhost '" + factory.getVirtualHost() + "'";
  }

  static ConditionFactory await() {
    return Awaitility.await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5));
  }

  static BasicProperties.Builder properties() {
    return new BasicProperties.Builder();
  }

  static BasicProperties.Builder headers(Object... namesAndValues) {
    return properties().headers(table(namesAndValues));
  }

  static Map<String, Object> table(Object... namesAndValues) {
    Map<String, Object> table = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      table.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return table;
  }

  static String body(GetResponse got) {
    return new String(got.getBody(), UTF_8);
  }

  static long tag(GetResponse got) {
    return got.getEnvelope().getDeliveryTag();
  }

  /** Returns a message's headers with strings in place of the client's own text type. */
  @SuppressWarnings("unchecked") // plain() turns a table into a table.
  static Map<String, Object> headersOf(GetResponse got) {
    return (Map<String, Object>) plain(got.getProps().getHeaders());
  }

  static Object plain(Object value) {
    if (value instanceof Map<?, ?> table) {
      Map<String, Object> copy = new HashMap<>();
      table.forEach((name, field) -> copy.put((String) name, plain(field)));
      return copy;
    }
    if (value instanceof List<?> array) {
      return array.stream().map(BrokerFixture::plain).toList();
    }
    return value instanceof LongString text ? text.toString() : value;
  }
}
