package io.warrenmq.examples.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Admin;
import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.ResponderException;
import io.warrenmq.peers.RabbitMq;
import io.warrenmq.peers.rocketmq.RocketMq;
import io.warrenmq.spring.WarrenHeaders;
import io.warrenmq.spring.WarrenMessagingTemplate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;

class OrderServiceTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  static Stream<Named<Supplier<String>>> brokers() {
    return Stream.of(
        Named.of("embedded", () -> "embedded:temp"),
        Named.of("RabbitMQ", () -> RabbitMq.shared().freshVirtualHost().toString()),
        Named.of("RocketMQ", () -> RocketMq.shared().uri().toString()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("brokers")
  void runsOnEveryBroker(Supplier<String> uri) {
    try (var context =
        SpringApplication.run(
            OrderApplication.class,
            "--warren.uri=" + uri.get(),
            "--warren.template.receive-timeout=60s",
            "--shop.charge-attempts=2",
            "--shop.review-after=1s")) {
      takesOrders(context);
      theMessagingTemplateAsksSendsAndReceives(context);
    }
  }

  private static void takesOrders(ApplicationContext context) {
    Orders orders = context.getBean(Orders.class);
    assertThat(orders.place(new Order(1, "tea", 2, "good"))).isEqualTo(new Quote(1, 900));
    orders.place(new Order(2, "cake", 1, "flaky"));
    orders.place(new Order(3, "cake", 1, "declined"));
    assertThatThrownBy(() -> orders.place(new Order(4, "gin", 1, "good")))
        .isInstanceOf(ResponderException.class)
        .hasMessageContaining("We do not sell gin");

    await()
        .atMost(PATIENCE)
        .untilAsserted(() ->
            assertThat(context.getBean(Mailer.class).sent)
                .containsOnly(
                    "Order 1 is paid, at attempt 1",
                    "Order 2 is paid, at attempt 2",
                    "How was order 1?",
                    "How was order 2?",
                    "How was order 3?"));
    List<ParkedMessage> parked =
        await()
            .atMost(PATIENCE)
            .until(
                () -> context.getBean(Admin.class).parked(Queue.existing("billing")).list(10),
                found -> !found.isEmpty());
    assertThat(parked).hasSize(1);
    assertThat(parked.getFirst().reason()).contains("did not accept order 3");
    assertThat(parked.getFirst().attempts()).isEqualTo(2);
  }

  private static void theMessagingTemplateAsksSendsAndReceives(ApplicationContext context) {
    WarrenMessagingTemplate messaging = context.getBean(WarrenMessagingTemplate.class);
    Order order = new Order(5, "tea", 1, "good");
    assertThat(messaging.convertSendAndReceive("quotes", order, Quote.class))
        .isEqualTo(new Quote(5, 450));

    context
        .getBean(Admin.class)
        .declare(
            Binding.of(Queue.durable("refunds"), context.getBean(Exchange.class), "cancelled"));
    messaging.convertAndSend("orders:cancelled", order, Map.of("tenant", "north"));
    assertThat(messaging.receive("refunds").getHeaders())
        .containsEntry("tenant", "north")
        .containsEntry(WarrenHeaders.ROUTING_KEY, "cancelled");
    messaging.convertAndSend("refunds", order);
    assertThat(messaging.receiveAndConvert("refunds", Order.class)).isEqualTo(order);
  }
}
