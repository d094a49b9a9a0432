package io.warrenmq.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.Warren;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@WarrenTest
class TestBrokerTest {
  private final Queue orders = Queue.durable("orders");

  @Test
  void looksAtMessagesWithoutTakingThem(ConnectionFactory factory, TestBroker broker)
      throws Exception {
    try (Connection connection = factory.newConnection()) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("orders", true, false, false, null);
      channel.basicPublish(
          "", "orders", MessageProperties.PERSISTENT_TEXT_PLAIN, "42".getBytes(UTF_8));

      assertThat(broker.awaitMessages("orders", 1).getFirst().text()).isEqualTo("42");
      assertThat(channel.basicGet("orders", true).getEnvelope().isRedeliver()).isFalse();
      broker.awaitEmpty("orders");
    }
  }

  @Test
  void aWaitThatFailsSaysWhatWasThere(TestBroker broker) {
    assertThatThrownBy(() -> broker.awaitMessages("orders", 1, Duration.ZERO))
        .hasMessageContaining("no queue 'orders'");
    try (Warren warren = connect(broker)) {
      warren.template().convertAndSend(orders.destination(), "one");
      assertThatThrownBy(() -> broker.awaitMessages("orders", 2, Duration.ofMillis(10)))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("has 1 waiting");
      assertThatThrownBy(() -> broker.awaitEmpty("orders", Duration.ZERO))
          .hasMessageContaining("has 1 waiting");
    }
  }

  @Test
  void aRestartKeepsDataAndAddress(TestBroker broker, URI uri) {
    try (Warren warren = connect(broker)) {
      warren.template().convertAndSend(orders.destination(), "before");
      broker.restart();
      warren.template().convertAndSend(orders.destination(), "after");
    }
    assertThat(broker.uri()).isEqualTo(uri);
    assertThat(broker.messages("orders"))
        .extracting(QueuedMessage::text)
        .startsWith("before")
        .endsWith("after");
  }

  @Test
  void dropsConnections(ConnectionFactory factory, TestBroker broker) throws Exception {
    factory.setAutomaticRecoveryEnabled(false);
    Connection connection = factory.newConnection();
    broker.dropConnections();
    await().until(() -> !connection.isOpen());
    assertThat(connection.getCloseReason().isInitiatedByApplication()).isFalse();
  }

  @Test
  void blocksPublishers(TestBroker broker) {
    try (Warren warren = connect(broker)) {
      broker.blockPublishers();
      CompletableFuture<?> sent =
          warren.template().convertAndSendAsync(orders.destination(), "held");
      await()
          .untilAsserted(() ->
              assertThat(warren.health().problems())
                  .anyMatch(problem -> problem.contains("blocked by the test")));
      assertThat(sent).isNotDone();
      broker.unblockPublishers();
      assertThat(sent).succeedsWithin(Duration.ofSeconds(30));
    }
  }

  @Test
  void anHourPassesAtOnce(TestBroker broker) {
    Queue expired = Queue.durable("expired");
    Queue offers =
        Queue.durable("offers").messageTtl(Duration.ofHours(1)).deadLetterTo(expired.destination());
    try (Warren warren = connect(broker)) {
      warren.admin().declare(expired, offers);
      warren.template().convertAndSend(offers.destination(), "10% off");
    }
    broker.advanceClock(Duration.ofMinutes(55));
    assertThat(broker.messages("expired")).isEmpty();
    broker.restart();
    broker.advanceClock(Duration.ofMinutes(5));
    assertThat(broker.awaitMessages("expired", 1).getFirst().text()).isEqualTo("10% off");
  }

  @Test
  void oneMoveCarriesADelayThroughAllOfItsQueues(TestBroker broker) {
    try (Warren warren = connect(broker)) {
      warren
          .template()
          .convertAndSend(
              orders.destination(), "late", SendOptions.defaults().delay(Duration.ofHours(1)));
    }
    broker.advanceClock(Duration.ofMinutes(55));
    assertThat(broker.messages("orders")).isEmpty();
    broker.advanceClock(Duration.ofMinutes(5));
    assertThat(broker.awaitMessages("orders", 1)).hasSize(1);
    assertThatThrownBy(() -> broker.advanceClock(Duration.ofSeconds(-1)))
        .hasMessageContaining("only forward");
  }

  @Test
  void aClosedBrokerStaysClosed(TestBroker broker) {
    broker.close();

    assertThatThrownBy(broker::restart).isInstanceOf(IllegalStateException.class);
    assertThat(broker.broker().dataDirectory()).doesNotExist();
  }

  private Warren connect(TestBroker broker) {
    Warren warren = Warren.connect(broker.uri().toString());
    warren.admin().declare(orders);
    return warren;
  }
}
