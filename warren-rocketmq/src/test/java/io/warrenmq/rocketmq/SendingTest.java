package io.warrenmq.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.LoopbackProxy;
import io.warrenmq.peers.rocketmq.RocketMq;
import io.warrenmq.rocketmq.LocalTransactions.Outcome;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SendingTest extends OnRocketMq {
  @Test
  void awkwardHeadersArriveAsSentOrAreRefusedByName() {
    Queue queue = declaredQueue();
    Map<String, Object> headers =
        Map.of("empty", "", "a b=&", "x\u0001y\u0002z", "count", 3L, "flag", true, "text", "3");

    template.convertAndSend(
        queue.destination(),
        "x",
        OPTIONS.headers(headers).properties(p -> p.type("").correlationId("\u0002")));

    Message message = next(queue);
    assertThat(message.headers()).isEqualTo(headers);
    assertThat(message)
        .extracting(Message::type, Message::correlationId)
        .containsExactly("", "\u0002");
    for (String name : List.of("TAGS", "DELAY", "TIMER_DELAY_MS", "warren.id", "contentType")) {
      assertThatThrownBy(
              () -> template.convertAndSend(queue.destination(), "x", OPTIONS.header(name, "1")))
          .isInstanceOf(UnsupportedFeatureException.class)
          .hasMessageContaining(name);
    }
    assertThatThrownBy(() -> template.convertAndSend(routeTo(queue, "k").key("a\u0001"), "x"))
        .hasMessageContaining("U+0001");
    assertThatThrownBy(() -> template.convertAndSend(queue.destination(), new byte[(4 << 20) + 1]))
        .hasMessageContaining("4 MiB");
    assertThatThrownBy(() ->
            template.convertAndSend(queue.destination(), "x", OPTIONS.delay(Duration.ofDays(4))))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void asynchronousSendsWithOneKeyAreStoredInOrderAndTellWhere() {
    Destination queue = declaredQueue().destination();
    List<CompletableFuture<SendResult>> sends =
        IntStream.range(0, 3000)
            .mapToObj(i ->
                template.convertAndSendAsync(
                    queue, i % 500 == 0 ? new byte[600_000] : "x", OPTIONS.orderKey("key" + i % 3)))
            .toList();

    for (int key = 0; key < 3; key++) {
      List<SendResult.Position> positions =
          IntStream.iterate(key, i -> i < 3000, i -> i + 3)
              .mapToObj(i -> sends.get(i).join().position())
              .toList();
      assertThat(positions)
          .extracting(SendResult.Position::queue)
          .containsOnly(positions.getFirst().queue());
      assertThat(positions)
          .extracting(SendResult.Position::offset)
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(positions).extracting(SendResult.Position::id).doesNotHaveDuplicates();
    }
  }

  @Test
  void oneWaySendsAndKeysArriveUnderNamesWithDots() {
    Queue queue = Queue.durable(unique("mail.eu"));
    Exchange exchange = Exchange.topic(unique("orders.eu"));
    admin.declare(Binding.of(queue, exchange, "#.created"));

    assertThat(
            template
                .convertAndSend(
                    Destination.parse(exchange.name() + ":created"), "x", RocketOptions.oneWay())
                .position())
        .isNull();
    assertThat(arrival(next(queue)).sentTo()).isEqualTo(exchange.key("created"));

    template.convertAndSend(exchange.key("a.b.created"), "x", RocketOptions.keys("order-1", "ann"));
    assertThat(next(queue).headers()).containsExactly(Map.entry("KEYS", "order-1 ann"));
  }

  @Test
  void aTransactionalMessageIsDeliveredOnlyIfItsTransactionCommits() throws InterruptedException {
    Queue queue = declaredQueue();
    BlockingQueue<String> heard = heard(warren, queue);
    LocalTransactions orders =
        LocalTransactions.register(
            warren,
            unique("orders"),
            message -> message.text().equals("undone") ? Outcome.ROLLED_BACK : Outcome.COMMITTED);

    for (String body : List.of("undone", "committed before it threw")) {
      assertThatThrownBy(() ->
              orders.send(
                  queue.destination(),
                  body,
                  OPTIONS.orderKey("k"),
                  _ -> {
                    throw new IllegalStateException("from the database");
                  }))
          .hasMessage("from the database");
    }
    assertThat(take(heard)).isEqualTo("committed before it threw");
    orders.send(
        queue.destination(), "committed", OPTIONS.orderKey("k"), _ -> assertThat(heard).isEmpty());
    assertThat(take(heard)).isEqualTo("committed");
  }

  @Test
  void afterARestartEachKindIsCheckedByItsOwnCode() {
    Queue queue = declaredQueue();
    List<String> kinds = List.of(unique("pay"), unique("ship"));
    try (Warren before = another()) {
      for (String kind : kinds) {
        LocalTransactions unsure = LocalTransactions.register(before, kind, _ -> Outcome.UNKNOWN);
        assertThatThrownBy(() ->
                unsure.send(
                    queue.destination(),
                    kind,
                    OPTIONS,
                    _ -> {
                      throw new IllegalStateException("no answer");
                    }))
            .hasMessage("no answer");
      }
    }
    Map<String, String> checked = new ConcurrentHashMap<>();

    for (String kind : kinds) {
      LocalTransactions.register(
          warren,
          kind,
          message -> {
            checked.put(kind, message.text());
            return kind.startsWith("pay") ? Outcome.COMMITTED : Outcome.ROLLED_BACK;
          });
    }

    assertThat(next(queue).text()).isEqualTo(kinds.getFirst());
    eventually(() ->
        assertThat(checked)
            .hasSize(2)
            .allSatisfy((kind, text) -> assertThat(text).isEqualTo(kind)));
    assertThat(depth(queue)).isZero();
  }

  @Test
  void halfASurrogatePairInAHeaderDoesNotStopTheMessage() {
    Queue queue = declaredQueue();

    template.convertAndSend(queue.destination(), "x", OPTIONS.header("reason", "cut \uD83D"));

    assertThat(next(queue).header("reason")).isEqualTo("cut ?");
  }

  @Test
  void oneWaySendsBetweenConfirmedOnesArrive() {
    Queue queue = declaredQueue();

    upTo(200).stream()
        .map(i ->
            template.convertAndSendAsync(
                queue.destination(), i, i % 2 == 0 ? OPTIONS : RocketOptions.oneWay()))
        .toList()
        .forEach(CompletableFuture::join);

    eventually(() -> assertThat(depth(queue)).isEqualTo(200));
  }

  @Test
  void sendsGoOnWhileTheNameServerIsAway() {
    URI direct = RocketMq.shared().uri();
    LoopbackProxy nameServer = closedAfterwards(LoopbackProxy.to(direct.getPort()));
    Warren client = connect(nameServer.uri(direct).toString(), settings -> settings);
    Destination to = routeTo(declaredQueue(), "k").key("k");
    Runnable send = () -> client.template().convertAndSend(to, "x", OPTIONS.mandatory(false));
    send.run();

    nameServer.refuse();
    nameServer.cut();

    // For longer than a sender trusts what it has looked up.
    await().during(Duration.ofSeconds(6)).atMost(PATIENCE).untilAsserted(send::run);
  }

  @Test
  void aRequestWithoutAReplyIsLetGoOnceItHasEnded() {
    Destination unheard = declaredQueue().destination();
    Warren client = connect(settings -> settings.heartbeat(PATIENCE));
    WeakReference<byte[]> body = bodyOfEndedRequest(client, unheard);

    // Sooner than the next heartbeat.
    await()
        .atMost(Duration.ofSeconds(15))
        .until(() -> {
          System.gc();
          return body.refersTo(null);
        });
  }

  private static WeakReference<byte[]> bodyOfEndedRequest(Warren client, Destination to) {
    Message request = text("anyone?");
    assertThat(
            failureOf(
                client
                    .template()
                    .sendAndReceiveAsync(to, request, OPTIONS.timeout(Duration.ofMillis(300)))))
        .isNotNull();
    return new WeakReference<>(request.body());
  }
}
