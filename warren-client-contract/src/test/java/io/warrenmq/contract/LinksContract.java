package io.warrenmq.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Binding;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Listener;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.NotSentException;
import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.LoopbackProxy;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Links that are cut, stalled or slow. */
abstract class LinksContract extends Contract {
  private final LoopbackProxy proxy;
  private final String proxied;

  protected LinksContract(FaultyBroker broker) {
    super(broker);
    proxy = LoopbackProxy.to(broker.port());
    proxied = proxy.uri(URI.create(broker.uri())).toString();
  }

  @AfterEach
  void closeProxy() {
    proxy.close();
  }

  @Test
  void sevenTemporaryQueuesAllReceiveAgainAfterEachOfTwentyCuts() {
    Warren client = connect(proxied, settings -> settings);
    Exchange exchange = Exchange.fanout(unique("exchange")).autoDeleted();
    Set<String> heard = ConcurrentHashMap.newKeySet();
    for (int i : upTo(7)) {
      Queue queue =
          i == 0
              ? Queue.exclusive(unique("named"))
              : i % 2 == 0 ? Queue.temporary() : Queue.temporary().autoDeleted();
      client
          .listener(String.class, queue)
          .declare(Binding.of(queue, exchange, ""))
          .handle(round -> heard.add(round + "/" + i));
    }

    for (int round : upTo(20)) {
      int before = proxy.acceptedConnections();
      proxy.cut();
      eventually(() ->
          assertThat(proxy.acceptedConnections() >= before + 2 && client.health().isHealthy())
              .isTrue());
      client.template().convertAndSend(exchange.key(""), "round " + round);
      eventually(() ->
          assertThat(heard)
              .containsAll(upTo(7).stream().map(i -> "round " + round + "/" + i).toList()));
    }
  }

  @Test
  void aListenerThatTheBrokerCancelsIsUnhealthyUntilItIsBack() throws InterruptedException {
    Queue queue = declaredQueue();
    Warren client = connect(settings -> settings);
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    Listener listener = client.listen(Queue.existing(queue.name()), String.class, heard::add);

    admin.delete(queue);
    eventually(() ->
        assertThat(client.health().problems()).singleElement().asString().contains(queue.name()));
    admin.declare(queue);
    template.convertAndSend(queue.destination(), "again");

    assertThat(take(heard)).isEqualTo("again");
    eventually(() -> assertThat(listener.health().isHealthy()).isTrue());
  }

  @Test
  void aDeletedQueueComesBackWithItsBindings() throws InterruptedException {
    Queue queue = declaredQueue();
    Exchange exchange = routeTo(queue, "key");
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    warren.listen(queue, String.class, heard::add);

    connect(settings -> settings).admin().delete(queue);

    eventually(() ->
        assertThat(failureOf(template.convertAndSendAsync(exchange.key("key"), "again"))).isNull());
    assertThat(take(heard)).isEqualTo("again");
  }

  @Test
  void aSenderDeclaresItsTopologyAgainButNotWhatItDeleted() {
    Warren client = connect(proxied, settings -> settings);
    Queue kept = Queue.durable(unique("kept"));
    Queue deleted = Queue.durable(unique("deleted"));
    client.admin().declare(kept, deleted);
    client.admin().delete(deleted);
    Queue left = Queue.durable(unique("left")).autoDeleted();
    client.listen(left, String.class, _ -> {}).close();

    disconnect(client);
    admin.delete(kept);
    CompletableFuture<SendResult> send =
        client.template().convertAndSendAsync(kept.destination(), "x");
    proxy.resume();

    assertThat(failureOf(send)).isNull();
    assertThat(admin.info(deleted)).isEmpty();
    assertThat(admin.info(left)).isEmpty();
  }

  @Test
  void whatIsRefusedAfterAReconnectIsReportedAndDeclaredOnceItCanBe() {
    Warren client = connect(proxied, settings -> settings);
    Queue queue = Queue.durable(unique("queue"));
    client.admin().declare(queue);

    disconnect(client);
    admin.delete(queue);
    admin.declare(queue.maxPriority(1));
    proxy.resume();
    eventually(() ->
        assertThat(client.health().problems())
            .singleElement()
            .asString()
            .contains("x-max-priority"));
    admin.delete(queue);

    eventually(() -> assertThat(client.health().isHealthy()).isTrue());
    assertThat(admin.info(queue)).isPresent();
  }

  @Test
  void aResendKeepsItsMessageId() {
    Queue queue = declaredQueue();
    MessageTemplate sender = warmedUp(connect(proxied, settings -> settings));

    proxy.stallReplies();
    CompletableFuture<SendResult> send = sender.convertAndSendAsync(queue.destination(), "x");
    Message firstCopy = next(queue);
    proxy.cut();
    proxy.resume();

    assertThat(List.of(send.join().messageId(), requireNonNull(next(queue).messageId())))
        .containsOnly(firstCopy.messageId());
  }

  @Test
  void anUnknownOutcomeIsToldFromASendThatNeverLeft() {
    Queue queue = declaredQueue();
    Warren client = connect(proxied, settings -> settings);
    MessageTemplate sender =
        warmedUp(client).toBuilder().sendTimeout(Duration.ofSeconds(1)).build();

    proxy.stallReplies();
    assertThatThrownBy(() -> sender.convertAndSend(queue.destination(), "stored"))
        .isInstanceOf(OutcomeUnknownException.class);
    assertThat(next(queue).text()).isEqualTo("stored");
    disconnect(client);
    assertThatThrownBy(() -> sender.convertAndSend(queue.destination(), "never"))
        .isInstanceOf(NotSentException.class)
        .hasMessageContaining("connect");
    proxy.resume();

    client.template().convertAndSend(queue.destination(), "next");
    assertThat(next(queue).text()).isEqualTo("next");
  }

  @Test
  void sendsInFlightAreBoundedWhileTheLinkIsDown() {
    Destination queue = declaredQueue().destination();
    Warren client = connect(proxied, settings -> settings.maxInFlight(3, 1 << 20));
    disconnect(client);
    List<CompletableFuture<SendResult>> waiting =
        upTo(3).stream().map(_ -> client.template().convertAndSendAsync(queue, "x")).toList();

    assertThat(
            failureOf(
                client
                    .template()
                    .convertAndSendAsync(queue, "x", OPTIONS.timeout(Duration.ofMillis(100)))))
        .isInstanceOf(NotSentException.class)
        .hasMessageContaining("3 sends");
    proxy.resume();
    waiting.forEach(send -> assertThat(failureOf(send)).isNull());
  }

  @Test
  void aRequestWhoseLinkIsLostSaysSo() {
    Queue queue = declaredQueue();
    CompletableFuture<Message> request =
        connect(proxied, settings -> settings)
            .template()
            .sendAndReceiveAsync(queue.destination(), text("x"));
    next(queue);

    proxy.cut();

    assertThat(failureOf(request)).isInstanceOf(ConnectionException.class);
  }

  @Test
  void aSilentLinkIsNoticedByItsHeartbeatsAndASlowOneWorks() {
    Queue queue = declaredQueue();
    Warren client = connect(proxied, settings -> settings.heartbeat(Duration.ofSeconds(1)));

    proxy.stall();
    eventually(() -> assertThat(client.health().isHealthy()).isFalse());
    proxy.resume();
    proxy.delay(Duration.ofMillis(10));

    client.template().convertAndSend(queue.destination(), "x");
    assertThat(next(queue).text()).isEqualTo("x");
  }

  @Test
  void closeEndsOnAStalledLinkAndSoDoesEveryFuture() {
    Queue queue = declaredQueue();
    Warren client = connect(proxied, settings -> settings.closeTimeout(Duration.ofMillis(200)));
    client.listen(queue, String.class, _ -> {});
    warmedUp(client);
    proxy.stall();
    CompletableFuture<SendResult> send =
        client.template().convertAndSendAsync(queue.destination(), "x");

    assertThat(CompletableFuture.runAsync(client::close)).succeedsWithin(PATIENCE.dividedBy(2));

    assertThat(failureOf(send)).isInstanceOf(OutcomeUnknownException.class);
  }

  @Test
  void anOrderedListenerMissesNothingAndSkipsNothingAcrossCuts() {
    Queue queue = declaredQueue();
    sendOrders(queue, 1_000);
    Set<Integer> firstSeen = Collections.synchronizedSet(new LinkedHashSet<>());

    connect(proxied, settings -> settings)
        .listener(Order.class, queue)
        .ordered()
        .handle(order -> {
          if (firstSeen.add(order.id()) && order.id() % 200 == 100) {
            proxy.cut();
          }
        });

    eventually(() -> assertThat(List.copyOf(firstSeen)).isEqualTo(upTo(1_000)));
  }

  @Test
  void theNextAddressIsTriedWhenOneDoesNotAnswer() {
    LoopbackProxy dead = closedAfterwards(LoopbackProxy.to(proxy.port()));
    dead.refuse();
    String host = URI.create(proxied).getHost();

    Warren client =
        connect(
            proxied.replace("@" + host, "@" + host + ":" + dead.port() + "," + host),
            settings -> settings);

    warmedUp(client);
    assertThat(dead.acceptedConnections()).isPositive();
  }

  @Test
  void aRefusedLoginSaysSoWithoutThePassword() {
    assertThatThrownBy(() -> connect(proxied, settings -> settings.credentials("guest", "s3cret")))
        .isInstanceOf(ConnectionException.class)
        .hasMessageContaining("ACCESS_REFUSED")
        .hasMessageNotContaining("s3cret");
  }

  private void disconnect(Warren client) {
    int before = proxy.acceptedConnections();
    proxy.refuse();
    proxy.cut();
    eventually(() ->
        assertThat(proxy.acceptedConnections() >= before + 2 && !client.health().isHealthy())
            .isTrue());
  }

  /** Has the channel for sends to queues opened, so that the next send is written at once. */
  private MessageTemplate warmedUp(Warren client) {
    client.template().convertAndSend(declaredQueue().destination(), "warm-up");
    return client.template();
  }
}
