package io.warrenmq.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.CorrelationData;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.ReturnedMessage;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.WarrenException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sends, their outcomes and their callbacks. */
public abstract class SendingContract extends Contract {
  protected SendingContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void aConfirmedMessageArrivesWithItsPropertiesAndAnId() {
    Queue queue = declaredQueue();
    Exchange exchange = routeTo(queue, "key");
    Instant sentAt = Instant.parse("2026-01-02T03:04:05Z");
    SendResult result =
        template.send(
            exchange.key("key"),
            Message.builder("Grüße 🐇".getBytes(UTF_8))
                .header("tenant", "Zoë")
                .contentType("text/plain")
                .contentEncoding("UTF-8")
                .correlationId("c1")
                .type("greeting")
                .appId("shop")
                .timestamp(sentAt)
                .build());

    Message message = next(queue);
    assertThat(message.text()).isEqualTo("Grüße 🐇");
    assertThat(message.messageId()).isEqualTo(result.messageId());
    assertThat(message.headers()).containsEntry("tenant", "Zoë");
    assertThat(message)
        .extracting(
            Message::contentType,
            Message::contentEncoding,
            Message::correlationId,
            Message::type,
            Message::appId,
            Message::timestamp,
            Message::persistent)
        .containsExactly("text/plain", "UTF-8", "c1", "greeting", "shop", sentAt, true);
    assertThat(arrival(message))
        .isEqualTo(new Message.Arrival(queue.name(), exchange.key("key"), false, 1));
  }

  @Test
  void priorityExpirationAndTypedHeadersArrive() throws Throwable {
    using(
        Feature.AMQP_PROPERTIES,
        () -> {
          Queue queue = declaredQueue();
          Map<String, Object> headers =
              Map.of("count", 3L, "flag", true, "nested", Map.of("list", List.of("a", 1)));
          template.convertAndSend(
              queue.destination(),
              "x",
              OPTIONS
                  .headers(headers)
                  .properties(p ->
                      p.priority(4)
                          .expiration(Duration.ofHours(1))
                          .persistent(false)
                          .replyTo("back")
                          .clusterId("c")));

          Message message = next(queue);
          assertThat(message.headers()).isEqualTo(headers);
          assertThat(message)
              .extracting(
                  Message::priority,
                  Message::expiration,
                  Message::persistent,
                  Message::replyTo,
                  Message::clusterId)
              .containsExactly(4, Duration.ofHours(1), false, "back", "c");
        });
  }

  @Test
  void anEmptyBodyArrivesEmpty() throws Throwable {
    using(
        Feature.EMPTY_BODIES,
        () -> {
          Queue queue = declaredQueue();
          template.send(queue.destination(), Message.of(new byte[0]));
          assertThat(next(queue).body()).isEmpty();
        });
  }

  @Test
  void theDefaultDestinationAndPostProcessorsApply() {
    Queue queue = declaredQueue();
    MessageTemplate configured =
        template.toBuilder()
            .defaultDestination(queue.destination())
            .beforeSend(message ->
                message.toBuilder().header("trail", message.header("trail") + ",template").build())
            .afterReceive(message ->
                message.toBuilder().header("trail", message.header("trail") + ",receive").build())
            .build();

    configured.convertAndSend(
        configured.defaultDestination(), "x", OPTIONS.header("trail", "options"));
    assertThat(configured.receive(queue, PATIENCE).orElseThrow().header("trail"))
        .isEqualTo("options,template,receive");
    configured.convertAndSend(new Order(1));
    assertThat(configured.receiveAndConvert(queue, PATIENCE, Order.class)).contains(new Order(1));
    assertThatThrownBy(() -> template.convertAndSend("x"))
        .hasMessageContaining("no default destination");
  }

  @Test
  void aSendToAMissingExchangeNamesItAndTheNextSendWorks() {
    Queue queue = declaredQueue();
    String missing = unique("missing");

    assertThatThrownBy(() -> template.convertAndSend(new Destination(missing, "key"), "lost"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(missing);
    template.convertAndSend(queue.destination(), "next");
    assertThat(next(queue).text()).isEqualTo("next");
  }

  @Test
  void amongAThousandSendsTheTenToAMissingOrDeletedExchangeFailAlone() {
    Queue queue = declaredQueue();
    Exchange good = routeTo(queue, "key");
    Exchange deleted = routeTo(declaredQueue(), "key");
    template.convertAndSend(deleted.key("key"), "while it exists");
    connect(settings -> settings).admin().delete(deleted);
    List<Exchange> bad = List.of(deleted, Exchange.direct(unique("missing")));
    Map<Integer, CompletableFuture<SendResult>> sends = new ConcurrentHashMap<>();

    inParallel(
        20,
        thread ->
            IntStream.range(thread * 50, thread * 50 + 50)
                .forEach(i ->
                    sends.put(
                        i,
                        template.convertAndSendAsync(
                            (i % 100 == 7 ? bad.get(i / 100 % 2) : good).key("key"),
                            new Order(i)))));

    sends.forEach((i, send) -> {
      if (i % 100 == 7) {
        assertThat(failureOf(send))
            .isInstanceOf(WarrenException.class)
            .hasMessageContaining(bad.get(i / 100 % 2).name());
      } else {
        assertThat(failureOf(send)).isNull();
      }
    });
    eventually(() -> assertThat(depth(queue)).isEqualTo(990));
  }

  @Test
  void ofTenThousandAlternatingSendsExactlyTheUnroutableOnesFail() {
    Queue queue = declaredQueue();
    Exchange exchange = routeTo(queue, "bound");
    Message same = text("same");

    List<CompletableFuture<SendResult>> sends =
        IntStream.range(0, 10_000)
            .mapToObj(i -> template.sendAsync(exchange.key(i % 2 == 0 ? "bound" : "unbound"), same))
            .toList();

    for (int i = 0; i < sends.size(); i += 2) {
      assertThat(failureOf(sends.get(i))).isNull();
      assertThat(failureOf(sends.get(i + 1))).isInstanceOf(UnroutableException.class);
    }
    eventually(() -> assertThat(depth(queue)).isEqualTo(5_000));
  }

  @Test
  void callbacksAndCorrelationDataHearOfConfirmsAndReturns() throws InterruptedException {
    Exchange exchange = routeTo(declaredQueue(), "bound");
    BlockingQueue<String> confirms = new LinkedBlockingQueue<>();
    BlockingQueue<ReturnedMessage> returns = new LinkedBlockingQueue<>();
    MessageTemplate watched =
        template.toBuilder()
            .onConfirm(
                (correlation, confirm) -> confirms.add(correlation.id() + " " + confirm.ack()))
            .onReturn(returns::add)
            .build();

    SendResult sent = watched.convertAndSend(exchange.key("bound"), "a");
    assertThat(take(confirms)).isEqualTo(sent.messageId() + " true");

    CorrelationData correlation = new CorrelationData();
    assertThat(
            failureOf(
                watched.convertAndSendAsync(
                    exchange.key("unbound"), "b", OPTIONS.correlation(correlation))))
        .isInstanceOf(UnroutableException.class);
    assertThat(take(confirms)).isEqualTo(correlation.id() + " false");
    assertThat(correlation.future().join().reason()).contains("NO_ROUTE");
    ReturnedMessage returned = take(returns);
    assertThat(correlation.returned()).contains(returned);
    assertThat(returned)
        .extracting(
            r -> r.message().text(),
            ReturnedMessage::replyCode,
            ReturnedMessage::replyText,
            ReturnedMessage::exchange,
            ReturnedMessage::routingKey)
        .containsExactly("b", 312, "NO_ROUTE", exchange.name(), "unbound");
  }

  @Test
  void mandatoryCanBeTurnedOffForASendATemplateOrByAPredicate() {
    Destination nowhere = routeTo(declaredQueue(), "bound").key("unbound");
    MessageTemplate picky =
        template.toBuilder().mandatory(message -> !message.text().equals("event")).build();

    template.convertAndSend(nowhere, "order", OPTIONS.mandatory(false));
    template.toBuilder().mandatory(false).build().convertAndSend(nowhere, "order");
    picky.convertAndSend(nowhere, "event");
    assertThatThrownBy(() -> picky.convertAndSend(nowhere, "order"))
        .isInstanceOf(UnroutableException.class);
  }

  @Test
  void blockingCallsWorkInsideCallbacksFuturesAndHandlers() throws InterruptedException {
    Queue sink = declaredQueue();
    Queue echo = declaredQueue();
    Queue trigger = declaredQueue();
    Destination nowhere = routeTo(sink, "bound").key("unbound");
    warren.listener(String.class, echo).reply(request -> request);
    BlockingQueue<String> done = new LinkedBlockingQueue<>();
    Consumer<String> block =
        place -> {
          admin.declare(sink);
          template.convertAndSend(sink.destination(), place);
          template.convertAndSendAsync(sink.destination(), place).join();
          done.add(template.convertSendAndReceive(echo.destination(), place, String.class));
        };
    CorrelationData correlation = new CorrelationData();
    CompletableFuture<?> afterConfirm =
        correlation.future().thenRun(() -> block.accept("correlation"));
    MessageTemplate watched =
        template.toBuilder()
            .onConfirm((_, _) -> block.accept("confirm"))
            .onReturn(_ -> block.accept("return"))
            .build();
    warren.listen(trigger, String.class, block::accept);

    assertThat(
            failureOf(watched.convertAndSendAsync(nowhere, "x", OPTIONS.correlation(correlation))))
        .isNotNull();
    afterConfirm.join();
    template
        .convertAndSendAsync(trigger.destination(), "handler")
        .thenRun(() -> block.accept("send future"))
        .join();
    template
        .convertSendAndReceiveAsync(echo.destination(), "reply future", String.class)
        .thenAccept(block)
        .join();

    eventually(() ->
        assertThat(done)
            .containsExactlyInAnyOrder(
                "correlation", "confirm", "return", "handler", "send future", "reply future"));
  }

  @Test
  void manyFuturesThatEachWaitForAnotherAllEnd() {
    Destination queue = declaredQueue().destination();

    IntStream.range(0, 200)
        .mapToObj(_ ->
            template
                .convertAndSendAsync(queue, "first")
                .thenApply(_ -> template.convertAndSendAsync(queue, "second").join()))
        .toList()
        .forEach(future -> assertThat(future).succeedsWithin(PATIENCE));
  }

  @Test
  void aStoppedTemplateHasNothingPendingAndRefusesUntilStarted() {
    Queue queue = declaredQueue();
    List<CompletableFuture<SendResult>> sends =
        IntStream.range(0, 100)
            .mapToObj(_ -> template.convertAndSendAsync(queue.destination(), "x"))
            .toList();

    template.stop();
    assertThat(template.isRunning()).isFalse();
    assertThatThrownBy(() -> template.convertAndSend(queue.destination(), "x"))
        .hasMessageContaining("stopped");
    sends.forEach(send -> assertThat(failureOf(send)).isNull());
    template.start();
    template.convertAndSend(queue.destination(), "x");
    assertThat(template.isRunning()).isTrue();
  }
}
