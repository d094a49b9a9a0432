package io.warrenmq.server.console;

import static io.warrenmq.server.console.Page.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.GetResponse;
import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RetryPolicy;
import io.warrenmq.client.Warren;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessagesTest extends InBrowser {
  @Test
  void browsingNeitherConsumesNorReorders() throws Exception {
    String[] bodies = IntStream.range(0, 12).mapToObj(i -> "order " + i).toArray(String[]::new);
    declare("orders");
    send("orders", bodies);

    page.logInAt("queues", "/", "orders");
    page.click("Show more");
    page.awaitTexts(".message .preview", bodies);

    assertThat(bodiesIn("orders")).containsExactly(bodies);
    assertThat(management.virtualHost("/").messages().browse("orders", 12))
        .noneMatch(QueuedMessage::redelivered);
  }

  @Test
  void jsonIsIndentedWithEveryDigitKeptAndOtherBodiesAreExplained() throws Exception {
    declare("orders");
    send("orders", "{\"id\":9007199254740993,\"total\":1.50,\"items\":[\"a,\\\"b\\\":{\",{}]}");
    send("orders", "x".repeat(60_000));
    channel.basicPublish("", "orders", null, new byte[] {(byte) 0xff, 0});
    channel.waitForConfirmsOrDie();

    page.logInAt("queues", "/", "orders");
    for (int i = 3; i >= 1; i--) {
      page.clickOn(".message:nth-child(" + i + ") summary");
    }
    page.awaitTexts(
        ".message:first-child pre",
        """
        {
          "id": 9007199254740993,
          "total": 1.50,
          "items": [
            "a,\\"b\\":{",
            {}
          ]
        }\
        """);
    page.awaitText(".message:nth-child(2)", "the first 50,000 of 60,000 bytes");
    page.awaitText(".message:nth-child(3)", "/wA=", "Base64");
  }

  @Test
  void aTestMessageIsPublishedOnceItsMistakesAreMended() throws Exception {
    channel.exchangeDeclare("orders", "topic");
    declare("mail");
    channel.queueBind("mail", "orders", "order.*");

    page.logInAt("exchanges", "/", "orders");
    page.click("Publish");
    page.fill("Body", "{\"city\":\"Köln\"}");
    page.click("Publish");
    page.awaitText("dialog [role=alert]", "No queue took the message");
    page.fill("Routing key", "order.new");
    page.click("Headers and properties");
    page.fill("Headers", "id=1");
    page.click("Publish");
    page.awaitText("dialog [role=alert]", "Headers must be JSON");
    page.fill("Headers", "{\"id\":9007199254740993}");
    page.submit("Publish");

    assertThat(bodiesIn("mail")).containsExactly("{\"city\":\"Köln\"}");
    QueuedMessage message = management.virtualHost("/").messages().browse("mail", 1).getFirst();
    assertThat(message.headers()).containsEntry("id", 9007199254740993L);
    assertThat(message.properties()).containsEntry("content_type", "application/json");
    page.go("queues", "/", "mail");
    page.awaitText(".message .facts", "9007199254740993");
  }

  @Test
  void whatAListenerParkedShowsItsReasonAndIsReplayedInOneClick() {
    try (Warren warren = Warren.connect(server.broker().uri().toString())) {
      warren
          .listener(String.class, Queue.durable("billing"))
          .retry(RetryPolicy.attempts(1))
          .handle(_ -> {
            throw new IllegalStateException("the bank is closed");
          });
      warren.template().convertAndSend(Destination.queue("billing"), "order 1");
      eventually()
          .until(() ->
              management.virtualHost("/").queue("billing.parked").isPresent()
                  && !bodiesIn("billing.parked").isEmpty());
    }

    page.logInAt();
    page.click("See why");
    page.awaitText("tbody", "billing.parked", "the bank is closed");
    page.click("Replay all");
    page.awaitText("#toasts", "Replayed 1 message.");
    page.awaitText(".empty", "Nothing is parked");
    assertThat(bodiesIn("billing")).containsExactly("order 1");
  }

  @Test
  void oneDeadLetterIsReplayedAndTheOthersStay() throws Exception {
    declare("dead");
    declare("mail", Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "dead"));
    send("mail", "first", "second", "third");
    for (GetResponse got; (got = channel.basicGet("mail", false)) != null; ) {
      channel.basicReject(got.getEnvelope().getDeliveryTag(), false);
    }
    eventually().until(() -> bodiesIn("dead").size() == 3);

    page.logInAt("queues", "/", "dead");
    page.awaitText(".message .reason", "dead-lettered", "A consumer rejected it");
    page.clickOn(".message:nth-child(2) summary");
    page.click("Replay");
    page.awaitTexts(".message .preview", "first", "third");
    assertThat(bodiesIn("mail")).containsExactly("second");
  }
}
