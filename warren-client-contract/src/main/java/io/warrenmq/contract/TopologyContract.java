package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.QueueInfo;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Declaring, deleting and counting. */
public abstract class TopologyContract extends Contract {
  protected TopologyContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void topologyIsDeclaredInDependencyOrderAndCanBeTakenApart() {
    Queue queue = Queue.durable(unique("queue"));
    Exchange exchange = Exchange.direct(unique("exchange"));
    Binding binding =
        Binding.of(Queue.existing(queue.name()), Exchange.existing(exchange.name()), "key");

    admin.declare(binding, queue, exchange);
    template.convertAndSend(exchange.key("key"), "x");
    eventually(() -> assertThat(admin.info(queue)).contains(new QueueInfo(queue.name(), 1, 0)));

    admin.unbind(binding);
    assertThatThrownBy(() -> template.convertAndSend(exchange.key("key"), "x"))
        .isInstanceOf(UnroutableException.class);
    admin.delete(queue);
    assertThat(admin.info(queue)).isEmpty();
    admin.delete(exchange);
    assertThatThrownBy(() -> template.convertAndSend(exchange.key("key"), "x"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(exchange.name());
  }

  @Test
  void purgeDropsAndCountsTheReadyMessages() throws Throwable {
    using(
        Feature.PURGE,
        () -> {
          Queue queue = declaredQueue();
          sendOrders(queue, 3);
          assertThat(admin.purge(queue)).isEqualTo(3);
          assertThat(depth(queue)).isZero();
        });
  }

  @Test
  void whatMustExistIsNeverCreated() {
    Queue queue = Queue.existing(unique("missing"));
    assertThatThrownBy(() -> warren.listen(queue, String.class, _ -> {}))
        .isInstanceOf(TopologyException.class)
        .hasMessageContaining(queue.name());
    assertThat(admin.info(queue)).isEmpty();
  }

  @Test
  void aConflictNamesQueueArgumentBothValuesAndTheRemedy() throws Throwable {
    using(
        Feature.QUEUE_ARGUMENTS,
        () -> {
          Queue queue = Queue.durable(unique("queue"));
          admin.declare(queue.messageTtl(Duration.ofMillis(111_111)));
          Queue different = queue.messageTtl(Duration.ofMillis(222_222));

          assertThatThrownBy(() -> admin.declare(different))
              .isInstanceOf(TopologyException.class)
              .hasMessageContainingAll(
                  queue.name(), "x-message-ttl", "111111", "222222", "orExisting()");
          admin.declare(different.orExisting(), Queue.durable(unique("new")).orExisting());
        });
  }

  @Test
  void limitsPrioritiesAndExpiryTakeEffect() throws Throwable {
    using(
        Feature.QUEUE_ARGUMENTS,
        () -> {
          Queue small =
              Queue.durable(unique("small")).maxLength(2, Queue.Overflow.REFUSE).maxPriority(5);
          Queue dead = Queue.quorum(unique("dead"));
          Queue brief =
              Queue.durable(unique("brief"))
                  .messageTtl(Duration.ofMillis(1))
                  .deadLetterTo(dead.destination());
          admin.declare(small, dead, brief);

          template.convertAndSend(small.destination(), "low");
          template.convertAndSend(
              small.destination(), "high", OPTIONS.properties(p -> p.priority(5)));
          assertThatThrownBy(() -> template.convertAndSend(small.destination(), "too many"))
              .isInstanceOf(RefusedException.class)
              .hasMessageContaining("full");
          assertThat(next(small).text()).isEqualTo("high");
          template.convertAndSend(brief.destination(), "expires");
          assertThat(awaitParked(brief, 1).getFirst().reason()).isEqualTo("expired");
        });
  }

  @Test
  void aByteLimitRefusesAndAnUnusedQueueExpires() throws Throwable {
    using(
        Feature.QUEUE_ARGUMENTS,
        () -> {
          Queue narrow = Queue.durable(unique("narrow")).maxBytes(5, Queue.Overflow.REFUSE);
          Queue unused = Queue.durable(unique("unused")).expiresAfter(Duration.ofMillis(1));
          admin.declare(narrow, unused);

          template.convertAndSend(narrow.destination(), "five!");
          assertThatThrownBy(() -> template.convertAndSend(narrow.destination(), "more"))
              .isInstanceOf(RefusedException.class);
          // Asking about the queue would count as using it.
          eventually(() ->
              assertThatThrownBy(() -> template.convertAndSend(unused.destination(), "x"))
                  .isInstanceOf(UnroutableException.class));
        });
  }

  @Test
  void topicPatternsRoute() throws Throwable {
    using(
        Feature.PATTERNS,
        () -> {
          Queue queue = Queue.durable(unique("queue"));
          Exchange exchange = Exchange.topic(unique("exchange"));
          admin.declare(Binding.of(queue, exchange, "order.*"));
          template.convertAndSend(exchange.key("order.created"), "x");
          assertThat(next(queue).text()).isEqualTo("x");
        });
  }

  @Test
  void anExchangeCanBeBoundToAnother() throws Throwable {
    using(
        Feature.EXCHANGE_BINDINGS,
        () -> {
          Queue queue = declaredQueue();
          Exchange outer = Exchange.fanout(unique("outer"));
          admin.declare(Binding.of(routeTo(queue, "key"), outer, ""));
          template.convertAndSend(outer.key("key"), "x");
          assertThat(next(queue).text()).isEqualTo("x");
        });
  }

  @Test
  void sendsThatDifferOnlyInAHeaderGetTheirOwnOutcomes() throws Throwable {
    using(
        Feature.HEADERS_EXCHANGES,
        () -> {
          Exchange exchange = Exchange.headers(unique("exchange"));
          admin.declare(Binding.of(declaredQueue(), exchange, "").argument("even", true));

          List<CompletableFuture<SendResult>> sends =
              IntStream.range(0, 500)
                  .mapToObj(i ->
                      template.sendAsync(
                          exchange.key(""),
                          text("same").toBuilder()
                              .messageId("same")
                              .header("even", i % 2 == 0)
                              .build()))
                  .toList();

          upTo(500)
              .forEach(i ->
                  assertThat(failureOf(sends.get(i)) == null)
                      .as("send %d", i)
                      .isEqualTo(i % 2 == 0));
        });
  }

  @Test
  void aTemporaryQueueEndsWithItsClient() throws Throwable {
    using(
        Feature.TEMPORARY_QUEUES,
        () -> {
          Warren owner = connect(settings -> settings);
          Queue queue = Queue.temporary();
          owner.admin().declare(queue);
          Queue byName = Queue.existing(owner.admin().info(queue).orElseThrow().name());

          owner.template().convertAndSend(queue.destination(), "x");
          assertThat(owner.template().receiveAndConvert(queue, PATIENCE, String.class))
              .contains("x");
          owner.close();
          eventually(() ->
              assertThatThrownBy(() -> template.convertAndSend(byName.destination(), "x"))
                  .isInstanceOf(RefusedException.class));
        });
  }
}
