package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RetryPolicy;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.Warren;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Listeners whose handlers fail: retries, parking and replay. */
public abstract class FailuresContract extends Contract {
  protected FailuresContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void aPoisonMessageHoldsUpNoneOfAHundredAndIsParkedDespiteAMegabyteOfReason() {
    Queue queue = declaredQueue();
    Exchange exchange = routeTo(queue, "key");
    SendResult poison =
        template.send(
            exchange.key("key"), text("{ \"id\": -1 }").toBuilder().header("tenant", "a").build());
    sendOrders(queue, 100);
    CountDownLatch good = new CountDownLatch(100);
    List<Message.Arrival> attempts = new CopyOnWriteArrayList<>();

    warren
        .listener(Order.class, queue)
        .concurrency(2)
        .retry(QUICK_RETRIES)
        .withMessage()
        .handle(received -> {
          if (received.payload().id() >= 0) {
            good.countDown();
            return;
          }
          attempts.add(arrival(received.message()));
          if (attempts.size() > 1) {
            pass(good);
          }
          throw new IllegalStateException("poison " + "ü".repeat(1 << 20));
        });

    ParkedMessage parked = awaitParked(queue, 1).getFirst();
    assertThat(good.getCount()).isZero();
    assertThat(attempts).extracting(Message.Arrival::attempt).containsExactly(1, 2, 3);
    assertThat(attempts).extracting(Message.Arrival::sentTo).containsOnly(exchange.key("key"));
    assertThat(parked.reason())
        .contains("IllegalStateException: poison")
        .hasSizeLessThanOrEqualTo(2_000);
    assertThat(parked.attempts()).isEqualTo(3);
    assertThat(parked.message().text()).isEqualTo("{ \"id\": -1 }");
    assertThat(parked.message().messageId()).isEqualTo(poison.messageId());
    assertThat(parked.message().headers()).containsEntry("tenant", "a");
  }

  @Test
  void aLongBackOffHoldsUpNothingEvenWithAPrefetchOfOne() {
    Queue queue = declaredQueue();
    sendOrders(queue, 5);
    List<Integer> seen = new CopyOnWriteArrayList<>();

    warren
        .listener(Order.class, queue)
        .prefetch(1)
        .retry(RetryPolicy.defaults().backOff(Duration.ofSeconds(4_096)))
        .handle(order -> {
          seen.add(order.id());
          if (order.id() == 0) {
            throw new IllegalStateException("later");
          }
        });

    eventually(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(upTo(5)));
  }

  @Test
  void theBackOffAndTheCountSurviveARestartOfTheProgram() throws InterruptedException {
    Queue queue = declaredQueue();
    sendOrders(queue, 1);
    BlockingQueue<Long> failedAt = new LinkedBlockingQueue<>();
    Warren first = connect(settings -> settings);
    first
        .listener(Order.class, queue)
        .retry(RetryPolicy.defaults().backOff(Duration.ofSeconds(2)))
        .handle(_ -> {
          failedAt.add(System.nanoTime());
          throw new IllegalStateException("once");
        });
    long failed = take(failedAt);
    first.close();

    BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
    warren.listen(queue, Message.class, heard::add);

    assertThat(arrival(take(heard)).attempt()).isGreaterThan(1);
    assertThat(Duration.ofNanos(System.nanoTime() - failed))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void whatCannotBeConvertedOrIsNotRetryableIsParkedAtOnce() {
    Queue queue = declaredQueue();
    template.convertAndSend(queue.destination(), "not JSON");
    sendOrders(queue, 1);

    warren
        .listener(Order.class, queue)
        .retry(RetryPolicy.defaults().retryIf(IOException.class::isInstance))
        .handle(_ -> {
          throw new AssertionError("an error, not an exception");
        });

    assertThat(awaitParked(queue, 2))
        .allMatch(parked -> parked.attempts() == 1)
        .anyMatch(parked -> parked.reason().contains("ConversionException"))
        .anyMatch(parked -> parked.reason().contains("AssertionError"));
  }

  @Test
  void parkedMessagesAreListedWithoutLossAndReplayedByChoice() {
    Queue queue = declaredQueue();
    sendOrders(queue, 3);
    AtomicBoolean mended = new AtomicBoolean();
    List<String> handled = new CopyOnWriteArrayList<>();
    warren
        .listener(Order.class, queue)
        .retry(RetryPolicy.attempts(1))
        .withMessage()
        .handle(received -> {
          if (!mended.get()) {
            throw new IllegalStateException("broken");
          }
          assertThat(received.message().headers().keySet())
              .noneMatch(name -> name.startsWith("warren-"));
          handled.add(received.payload().id() + "@" + arrival(received.message()).attempt());
        });
    awaitParked(queue, 3);
    mended.set(true);

    upTo(20).forEach(_ -> assertThat(admin.parked(queue).list(2)).hasSize(2));
    assertThat(admin.parked(queue).replay(parked -> parked.message().text().contains("1")))
        .isEqualTo(1);
    eventually(() -> assertThat(handled).containsExactly("1@1"));
    assertThat(admin.parkedIn(Queue.existing(queue.name() + ".parked")).replay()).isEqualTo(2);
    eventually(() -> assertThat(handled).containsExactlyInAnyOrder("0@1", "1@1", "2@1"));
    assertThat(admin.parked(queue).list(10)).isEmpty();
  }

  @Test
  void aQueuesOwnDeadLetterRouteIsUsedUnlessItLeadsNowhere() throws Throwable {
    using(
        Feature.QUEUE_ARGUMENTS,
        () -> {
          Queue dead = declaredQueue();
          Exchange exchange = routeTo(dead, "bound");
          Queue routed = Queue.durable(unique("routed")).deadLetterTo(exchange.key("bound"));
          Queue unrouted = Queue.quorum(unique("unrouted")).deadLetterTo(exchange.key("unbound"));
          warren
              .listener(Order.class, routed, unrouted)
              .handleManually((_, acknowledgment) -> acknowledgment.park("unwanted"));

          sendOrders(routed, 1);
          sendOrders(unrouted, 1);

          assertThat(awaitParked(routed, 1).getFirst().reason()).isEqualTo("unwanted");
          assertThat(admin.info(Queue.existing(routed.name() + ".parked"))).isEmpty();
          eventually(() -> assertThat(depth(dead)).isEqualTo(1));
          // More often than a quorum queue's default limit on deliveries.
          upTo(22).forEach(_ -> awaitParked(unrouted, 1));
        });
  }

  @Test
  void aPoisonMessageInABatchIsParkedAlone() {
    Queue queue = declaredQueue();
    sendOrders(queue, 10);
    List<Integer> handled = new CopyOnWriteArrayList<>();

    warren
        .listener(Order.class, queue)
        .retry(RetryPolicy.attempts(1).backOff(Duration.ZERO))
        .handleBatches(
            10,
            Duration.ofSeconds(1),
            orders -> {
              if (orders.contains(new Order(4))) {
                throw new IllegalStateException("poison");
              }
              orders.forEach(order -> handled.add(order.id()));
            });

    assertThat(awaitParked(queue, 1).getFirst().message().text()).isEqualTo("{\"id\":4}");
    eventually(() -> assertThat(handled).hasSize(9));
  }

  @Test
  void aManualHandlerCanRequeueFailAndAcknowledge() {
    Queue queue = declaredQueue();
    sendOrders(queue, 1);
    List<Integer> attempts = new CopyOnWriteArrayList<>();

    warren
        .listener(Message.class, queue)
        .retry(QUICK_RETRIES)
        .handleManually((message, acknowledgment) -> {
          attempts.add(arrival(message).attempt());
          switch (attempts.size()) {
            case 1 -> acknowledgment.requeue();
            case 2 -> acknowledgment.fail(new IOException("again"));
            default -> acknowledgment.ack();
          }
        });

    eventually(() -> assertThat(attempts).containsExactly(1, 1, 2));
  }
}
