package io.warrenmq.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The traffic of a made-up shop: orders come in waves, and some services fall behind. */
final class Shop implements AutoCloseable {
  private static final int TICKS_A_SECOND = 10;

  /** A consumer that gets through so many messages a second, and rejects some of them. */
  private record Service(Channel channel, Queue<Long> held, int perSecond, double failing) {}

  private final ConnectionFactory factory = new ConnectionFactory();
  private final List<Connection> connections = new ArrayList<>();
  private final List<Service> services = new ArrayList<>();
  private final Random random = new Random(7);
  private final Channel checkout;
  private int orders = 48_000;

  Shop(URI broker) throws Exception {
    factory.setUri(broker);
    checkout = open("checkout");
    checkout.exchangeDeclare("orders", "topic", true);
    checkout.exchangeDeclare("events", "fanout", true);
    checkout.exchangeDeclare("failed", "fanout", true);
    checkout.exchangeBind("events", "orders", "#");
    checkout.queueDeclare("billing.failed", true, false, false, Map.of());
    checkout.queueBind("billing.failed", "failed", "");
    Map<String, Object> careful =
        Map.of("x-queue-type", "quorum", "x-dead-letter-exchange", "failed");
    serve("billing", careful, "orders", "order.created", 600, 0.0002);
    serve("shipping", Map.of(), "orders", "order.paid", 270, 0);
    serve("mail", Map.of(), "orders", "order.*", 1100, 0);
    serve("refunds", Map.of(), "orders", "refund.#", 100, 0);
    serve("analytics", Map.of(), "events", "", 1000, 0);
    serve("search-index", Map.of(), "events", "", 1250, 0);
  }

  private Channel open(String name) throws Exception {
    Connection connection = factory.newConnection(name);
    connections.add(connection);
    return connection.createChannel();
  }

  private void serve(
      String queue,
      Map<String, Object> arguments,
      String exchange,
      String key,
      int perSecond,
      double failing)
      throws Exception {
    Channel channel = open(queue + "-service");
    channel.queueDeclare(queue, true, false, false, arguments);
    channel.queueBind(queue, exchange, key);
    channel.basicQos(250);
    Queue<Long> held = new ConcurrentLinkedQueue<>();
    channel.basicConsume(
        queue, false, (_, got) -> held.add(got.getEnvelope().getDeliveryTag()), _ -> {});
    services.add(new Service(channel, held, perSecond, failing));
  }

  void trade(int seconds) throws Exception {
    long startMillis = System.currentTimeMillis();
    for (int tick = 0; tick < seconds * TICKS_A_SECOND; tick++) {
      double time = (double) tick / TICKS_A_SECOND;
      double perSecond = 920 + 330 * Math.sin(time / 11) + 150 * Math.sin(time / 3.7) + 2 * time;
      for (int i = 0; i < perSecond / TICKS_A_SECOND; i++) {
        sell();
      }
      for (Service service : services) {
        work(service);
      }
      long dueMillis = startMillis + (tick + 1) * 1000L / TICKS_A_SECOND;
      Thread.sleep(Math.max(0, dueMillis - System.currentTimeMillis()));
    }
  }

  private void sell() throws IOException {
    int kind = random.nextInt(100);
    String key =
        kind < 45
            ? "order.created"
            : kind < 70 ? "order.paid" : kind < 97 ? "order.shipped" : "refund.requested";
    BasicProperties properties =
        new BasicProperties.Builder().contentType("application/json").deliveryMode(2).build();
    String order =
        """
        {"order":%d,"customer":"c-%04d","total":%d.90,"currency":"EUR","gift":false,\
        "items":[{"sku":"TEA-042","quantity":2}]}\
        """
            .formatted(++orders, random.nextInt(10_000), random.nextInt(200));
    checkout.basicPublish("orders", key, properties, order.getBytes(UTF_8));
  }

  private void work(Service service) throws IOException {
    for (int i = 0; i < service.perSecond() / TICKS_A_SECOND && !service.held().isEmpty(); i++) {
      if (random.nextDouble() < service.failing()) {
        service.channel().basicReject(service.held().remove(), false);
      } else {
        service.channel().basicAck(service.held().remove(), false);
      }
    }
  }

  @Override
  public void close() {
    connections.forEach(Connection::abort);
  }
}
