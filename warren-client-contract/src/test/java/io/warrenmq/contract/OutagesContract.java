package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.NotSentException;
import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Restarts and alarms. */
abstract class OutagesContract extends Contract {
  private final FaultyBroker broker;

  protected OutagesContract(FaultyBroker broker) {
    super(broker);
    this.broker = broker;
  }

  @Test
  void everyMessageConfirmedToTwoHundredThreadsIsThereAfterTwoRestarts() {
    Queue queue = declaredQueue();
    Exchange exchange = routeTo(queue, "key");
    Queue delayed = declaredQueue();
    template.convertAndSend(
        delayed.destination(), "through the restarts", OPTIONS.delay(Duration.ofSeconds(4)));
    Set<String> confirmed = ConcurrentHashMap.newKeySet();
    List<Throwable> failures = new CopyOnWriteArrayList<>();
    CountDownLatch ended = new CountDownLatch(100_000);
    List<CountDownLatch> restarts = List.of(new CountDownLatch(25_000), new CountDownLatch(60_000));
    CompletableFuture<?> sending =
        CompletableFuture.runAsync(() ->
            inParallel(
                200,
                thread -> {
                  for (int i = 0; i < 500; i++) {
                    CompletableFuture<?> send =
                        template
                            .convertAndSendAsync(exchange.key("key"), new Order(i))
                            .handle((result, failure) -> {
                              boolean recorded =
                                  failure == null
                                      ? confirmed.add(result.messageId())
                                      : failures.add(failure);
                              restarts.forEach(CountDownLatch::countDown);
                              ended.countDown();
                              return recorded;
                            });
                    // Half of the threads wait for each send, and half flood.
                    if (thread % 2 == 0) {
                      send.join();
                    }
                  }
                }));

    for (CountDownLatch due : restarts) {
      eventually(() -> assertThat(due.getCount()).isZero());
      broker.restart();
    }
    sending.join();
    eventually(() -> assertThat(ended.getCount()).isZero());

    assertThat(failures)
        .allMatch(failure ->
            failure instanceof RefusedException || failure instanceof OutcomeUnknownException);
    assertThat(confirmed.size()).isEqualTo(100_000 - failures.size()).isGreaterThan(75_000);
    warren.listen(queue, Message.class, message -> confirmed.remove(message.messageId()));
    eventually(() -> assertThat(confirmed.size()).isZero());
    assertThat(next(delayed).text()).isEqualTo("through the restarts");
  }

  @Test
  void underAnAlarmSendsEndWithTheReasonListenersGoOnAndCloseIsBounded() {
    Queue queue = declaredQueue();
    Destination other = declaredQueue().destination();
    sendOrders(queue, 100);
    Warren client = connect(settings -> settings.closeTimeout(Duration.ofMillis(500)));
    MessageTemplate sender =
        client.template().toBuilder().sendTimeout(Duration.ofMillis(500)).build();
    AtomicInteger handled = new AtomicInteger();

    broker.alarm(true);
    try {
      eventually(() ->
          assertThat(failureOf(sender.convertAndSendAsync(other, "x")))
              .hasMessageContaining("blocked publishers"));
      assertThat(client.health().problems()).singleElement().asString().contains("blocked");
      assertThatThrownBy(() -> sender.convertAndSend(other, "x"))
          .isInstanceOf(NotSentException.class)
          .hasMessageContaining("blocked publishers");

      client.listener(Order.class, queue).prefetch(5).handle(_ -> handled.incrementAndGet());
      eventually(() -> assertThat(handled).hasValue(100));

      CompletableFuture<SendResult> pending = client.template().convertAndSendAsync(other, "x");
      assertThat(CompletableFuture.runAsync(client::close)).succeedsWithin(PATIENCE.dividedBy(2));
      assertThat(failureOf(pending)).isInstanceOf(NotSentException.class);
      assertThat(depth(queue)).isZero();
    } finally {
      broker.alarm(false);
    }
  }

  @Test
  void sendsThatWaitedOutAnAlarmGoThrough() {
    Queue queue = declaredQueue();
    List<CompletableFuture<SendResult>> sends = new CopyOnWriteArrayList<>();

    broker.alarm(true);
    try {
      eventually(() -> {
        sends.add(template.convertAndSendAsync(queue.destination(), "x"));
        assertThat(warren.health().isHealthy()).isFalse();
      });
    } finally {
      broker.alarm(false);
    }

    sends.forEach(send -> assertThat(failureOf(send)).isNull());
    assertThat(depth(queue)).isEqualTo(sends.size());
  }
}
