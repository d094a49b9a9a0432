package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Acknowledgment;
import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Listener;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Received;
import io.warrenmq.client.TypeRef;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;

/** Listeners whose handlers succeed. */
public abstract class ListeningContract extends Contract {
  protected ListeningContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void aListenerDeclaresItsTopologyAndHearsSeveralQueues() throws InterruptedException {
    Queue one = Queue.durable(unique("one"));
    Queue two = Queue.durable(unique("two"));
    Exchange exchange = Exchange.direct(unique("exchange"));
    BlockingQueue<Received<List<Order>>> heard = new LinkedBlockingQueue<>();

    Listener listener =
        warren
            .listener(new TypeRef<List<Order>>() {}, one, two)
            .declare(Binding.of(one, exchange, "one"), Binding.of(two, exchange, "two"))
            .withMessage()
            .handle(heard::add);

    template.convertAndSend(exchange.key("one"), List.of(new Order(1)));
    assertThat(take(heard).payload()).containsExactly(new Order(1));
    template.convertAndSend(exchange.key("two"), List.of());
    assertThat(arrival(take(heard).message()).queue()).isEqualTo(two.name());
    assertThat(listener.health().isHealthy()).isTrue();
  }

  @Test
  void handlersRunSideBySideOnTheUsersExecutor() {
    ThreadFactory factory = Thread.ofVirtual().factory();
    Queue queue = declaredQueue();
    CountDownLatch together = new CountDownLatch(4);
    BlockingQueue<String> threads = new LinkedBlockingQueue<>();
    sendOrders(queue, 20);

    warren
        .listener(Order.class, queue)
        .concurrency(4)
        .executor(task ->
            factory
                .newThread(() -> {
                  Thread.currentThread().setName("mine");
                  task.run();
                })
                .start())
        .handle(_ -> {
          together.countDown();
          pass(together);
          threads.add(Thread.currentThread().getName());
        });

    eventually(() -> assertThat(threads).hasSize(20).containsOnly("mine"));
  }

  @Test
  void prefetchBoundsWhatIsUnacknowledgedAndManualAcksLetMoreIn() throws InterruptedException {
    Queue queue = declaredQueue();
    sendOrders(queue, 10);
    BlockingQueue<Acknowledgment> held = new LinkedBlockingQueue<>();

    warren
        .listener(Order.class, queue)
        .prefetch(3)
        .handleManually((_, acknowledgment) -> held.add(acknowledgment));

    eventually(() -> assertThat(held).hasSize(3));
    assertThat(depth(queue)).isEqualTo(7);
    for (int i = 0; i < 10; i++) {
      take(held).ack();
    }
    assertThat(held).isEmpty();
  }

  @Test
  void anUnfinishedMessageIsNotAcknowledgedWithTheOnesAfterItAndHoldsNoneUp() {
    Queue queue = declaredQueue();
    sendOrders(queue, 100);
    Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

    Listener listener =
        warren
            .listener(Order.class, queue)
            .prefetch(10)
            .handleManually((order, acknowledgment) -> {
              if (order.id() != 3) {
                acknowledgment.ack();
                acknowledged.add(order.id());
              }
            });
    eventually(() -> assertThat(acknowledged).hasSize(99));
    listener.close();

    assertThat(template.receiveAndConvert(queue, PATIENCE, Order.class)).contains(new Order(3));
  }

  @Test
  void batchesAreFilledAndTheRemainderComesAfterTheWait() {
    Queue queue = declaredQueue();
    sendOrders(queue, 25);
    List<List<Order>> batches = new CopyOnWriteArrayList<>();

    warren.listener(Order.class, queue).handleBatches(10, Duration.ofMillis(500), batches::add);

    eventually(() ->
        assertThat(batches.stream().flatMap(List::stream).map(Order::id))
            .containsExactlyInAnyOrderElementsOf(upTo(25)));
    assertThat(batches).allMatch(batch -> batch.size() <= 10).anyMatch(batch -> batch.size() > 1);
  }

  @Test
  void aPausedListenerLeavesItsMessagesToOthersUntilItResumes() throws InterruptedException {
    Queue queue = declaredQueue();
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    Listener listener = warren.listen(queue, String.class, heard::add);

    listener.pause();
    template.convertAndSend(queue.destination(), "for another");
    assertThat(next(queue).text()).isEqualTo("for another");
    template.convertAndSend(queue.destination(), "kept");
    assertThat(listener.isPaused()).isTrue();
    assertThat(heard).isEmpty();
    listener.resume();

    assertThat(take(heard)).isEqualTo("kept");
  }

  @Test
  void equalKeysKeepTheirOrderThroughRetriesWhileOtherKeysGoOn() {
    Queue queue = declaredQueue();
    sendOrders(queue, 200);
    Map<Integer, List<Integer>> byKey = new ConcurrentHashMap<>();
    CountDownLatch otherKeysDone = new CountDownLatch(160);

    warren
        .listener(Order.class, queue)
        .concurrency(4)
        .orderedBy(order -> order.id() % 5)
        .withMessage()
        .retry(QUICK_RETRIES)
        .handle(received -> {
          int id = received.payload().id();
          if (id % 37 == 0 && arrival(received.message()).attempt() < 3) {
            throw new IllegalStateException("not yet");
          }
          if (id == 0) {
            pass(otherKeysDone);
          }
          byKey.computeIfAbsent(id % 5, _ -> new CopyOnWriteArrayList<>()).add(id);
          otherKeysDone.countDown();
        });

    eventually(() -> assertThat(byKey.values().stream().mapToInt(List::size).sum()).isEqualTo(200));
    byKey.values().forEach(ids -> assertThat(ids).isSorted());
  }

  @Test
  void anOrderedListenerRetriesInPlaceAndParksBeforeItGoesOn() {
    Queue queue = declaredQueue();
    sendOrders(queue, 4);
    List<Integer> attempts = new CopyOnWriteArrayList<>();

    warren
        .listener(Order.class, queue)
        .ordered()
        .concurrency(3)
        .retry(QUICK_RETRIES)
        .handle(order -> {
          attempts.add(order.id());
          if (order.id() == 1) {
            throw new IllegalStateException("never");
          }
        });

    eventually(() -> assertThat(attempts).containsExactly(0, 1, 1, 1, 2, 3));
    assertThat(awaitParked(queue, 1).getFirst().attempts()).isEqualTo(3);
  }

  @Test
  void orderedBatchesKeepTheirOrderWhenOneFails() {
    Queue queue = declaredQueue();
    sendOrders(queue, 30);
    List<Integer> handled = new CopyOnWriteArrayList<>();

    warren
        .listener(Order.class, queue)
        .ordered()
        .retry(QUICK_RETRIES)
        .handleBatches(
            8,
            Duration.ofMillis(50),
            orders -> {
              if (orders.contains(new Order(11))) {
                throw new IllegalStateException("never");
              }
              orders.forEach(order -> handled.add(order.id()));
            });

    eventually(() -> assertThat(handled).hasSize(29).isSorted());
  }
}
