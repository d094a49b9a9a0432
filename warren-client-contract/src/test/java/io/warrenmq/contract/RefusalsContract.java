package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Listener;
import io.warrenmq.client.Message;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.SendResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What makes an AMQP broker close a channel must cost only the message at fault. */
abstract class RefusalsContract extends Contract {
  protected RefusalsContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void eachKindOfBadMessageFailsAloneWithoutDuplicatingOrReorderingTheRest() {
    Queue queue = declaredQueue();
    List<Message> bad =
        List.of(
            text("x").toBuilder().userId("somebody else").build(),
            text("x").toBuilder().header("CC", 5).build(),
            text("x").toBuilder().header("id", UUID.randomUUID()).build(),
            text("x").toBuilder().header("huge", "x".repeat(1 << 20)).build(),
            Message.of(new byte[17 << 20]));
    List<CompletableFuture<SendResult>> good = new ArrayList<>();
    List<CompletableFuture<SendResult>> refused = new ArrayList<>();

    for (int i = 0; i < 500; i++) {
      good.add(template.convertAndSendAsync(queue.destination(), new Order(i)));
      if (i % 100 == 50) {
        refused.add(template.sendAsync(queue.destination(), bad.get(i / 100)));
      }
    }

    refused.forEach(send -> assertThat(failureOf(send)).isInstanceOf(RefusedException.class));
    good.forEach(send -> assertThat(failureOf(send)).isNull());
    assertThat(depth(queue)).isEqualTo(500);
    List<Integer> ids = new CopyOnWriteArrayList<>();
    warren.listen(queue, Order.class, order -> ids.add(order.id()));
    eventually(() -> assertThat(ids).isEqualTo(upTo(500)));
  }

  @Test
  void moreExchangesThanChannelsTakeTurnsAndKeepTheirOrder() {
    Queue queue = declaredQueue();
    List<Exchange> exchanges = Stream.generate(() -> routeTo(queue, "key")).limit(40).toList();

    IntStream.range(0, 4_000)
        .mapToObj(i -> template.convertAndSendAsync(exchanges.get(i % 40).key("key"), new Order(i)))
        .toList()
        .forEach(CompletableFuture::join);

    List<Integer> ids = Collections.synchronizedList(new ArrayList<>());
    warren.listen(queue, Order.class, order -> ids.add(order.id()));
    eventually(() -> assertThat(ids.size()).isEqualTo(4_000));
    ids.stream()
        .collect(Collectors.groupingBy(id -> id % 40))
        .values()
        .forEach(ofOneExchange -> assertThat(ofOneExchange).isSorted());
  }

  @Test
  void aRetryIsNotExpiredCopiedToOtherQueuesOrRefusedForItsUserId() {
    Queue queue = declaredQueue();
    Queue copied = declaredQueue();
    warren
        .listener(String.class, queue)
        .retry(QUICK_RETRIES)
        .handle(_ -> {
          throw new IllegalStateException("never");
        });

    template.convertAndSend(
        queue.destination(),
        "x",
        OPTIONS
            .header("CC", List.of(copied.name()))
            .properties(
                p -> p.expiration(PATIENCE).userId(template.connectionFactory().getUsername())));

    ParkedMessage parked = awaitParked(queue, 1).getFirst();
    assertThat(parked.attempts()).isEqualTo(3);
    assertThat(parked.message().expiration()).isNull();
    assertThat(depth(copied)).isEqualTo(1);
  }

  @Test
  void aTemporaryQueueRetriesAndParksToo() {
    Queue queue = Queue.temporary();
    warren
        .listener(String.class, queue)
        .retry(QUICK_RETRIES)
        .handle(_ -> {
          throw new IllegalStateException("never");
        });
    template.convertAndSend(queue.destination(), "x");
    assertThat(awaitParked(queue, 1).getFirst().attempts()).isEqualTo(3);
  }

  @Test
  void theOriginalStaysUntilItsParkedCopyIsConfirmed() throws InterruptedException {
    Queue queue = declaredQueue();
    Queue full = Queue.durable(queue.name() + ".parked").maxLength(1, Queue.Overflow.REFUSE);
    admin.declare(full);
    template.convertAndSend(full.destination(), "in the way");
    sendOrders(queue, 1);
    Semaphore handled = new Semaphore(0);
    Supplier<Listener> listen =
        () ->
            warren
                .listener(Order.class, queue)
                .handleManually((_, acknowledgment) -> {
                  acknowledgment.park("unwanted");
                  handled.release();
                });

    Listener first = listen.get();
    handled.acquire();
    first.close();
    eventually(() -> assertThat(depth(queue)).isEqualTo(1));

    assertThat(listen.get().health().isHealthy()).isTrue();
    handled.acquire();
    admin.purge(full);
    eventually(() -> assertThat(admin.parked(queue).list(1)).hasSize(1));
  }

  @Test
  void aMandatoryDelayedMessageWithNoRouteIsKeptUntilItHasOne() {
    Exchange exchange = routeTo(declaredQueue(), "bound");
    Queue other = declaredQueue();
    SendOptions later = OPTIONS.delay(Duration.ofMillis(250));
    template.convertAndSend(exchange.key("unbound"), "kept", later);
    template.convertAndSend(other.destination(), "behind it", later);
    assertThat(next(other).text()).isEqualTo("behind it");

    admin.declare(Binding.of(other, exchange, "unbound"));
    assertThat(next(other).text()).isEqualTo("kept");
  }
}
