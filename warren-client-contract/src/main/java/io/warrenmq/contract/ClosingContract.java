package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Listener;
import io.warrenmq.client.NotSentException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Closing a client or a listener. */
public abstract class ClosingContract extends Contract {
  protected ClosingContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void closeLetsARunningHandlerFinishSendAndAcknowledgeAndHandsBackTheRest()
      throws InterruptedException {
    Queue queue = declaredQueue();
    Queue results = declaredQueue();
    sendOrders(queue, 10);
    Warren client = connect(settings -> settings);
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch finish = new CountDownLatch(1);
    Listener listener =
        client.listen(
            queue,
            Order.class,
            order -> {
              started.countDown();
              pass(finish);
              client.template().convertAndSend(results.destination(), order);
            });
    pass(started);

    CompletableFuture<?> closed = CompletableFuture.runAsync(client::close);
    eventually(() -> assertThat(listener.health().isHealthy()).isFalse());
    assertThat(closed).isNotDone();
    finish.countDown();
    closed.join();

    eventually(() -> assertThat(List.of(depth(results), depth(queue))).containsExactly(1L, 9L));
    assertThatThrownBy(() -> client.template().convertAndSend(results.destination(), "late"))
        .isInstanceOf(NotSentException.class)
        .hasMessageContaining("closed");
  }

  @Test
  void closeWaitsForPendingConfirmsAndReplies() {
    Queue queue = declaredQueue();
    Queue slow = declaredQueue();
    Warren client = connect(settings -> settings);
    warren
        .listener(String.class, slow)
        .reply(_ -> {
          eventually(() -> assertThat(client.health().isHealthy()).isFalse());
          return "just in time";
        });
    CompletableFuture<String> reply =
        client.template().convertSendAndReceiveAsync(slow.destination(), "x", String.class);
    List<CompletableFuture<SendResult>> sends =
        IntStream.range(0, 1_000)
            .mapToObj(_ -> client.template().convertAndSendAsync(queue.destination(), "x"))
            .toList();

    client.close();

    assertThat(reply).isCompletedWithValue("just in time");
    sends.forEach(send -> assertThat(send).isCompleted());
  }

  @Test
  void aHandlerThatNeverEndsCannotKeepCloseWaitingOrLoseItsMessage() throws InterruptedException {
    Queue queue = declaredQueue();
    sendOrders(queue, 1);
    Warren client = connect(settings -> settings.closeTimeout(Duration.ofMillis(200)));
    CountDownLatch started = new CountDownLatch(1);
    client.listen(
        queue,
        Order.class,
        _ -> {
          started.countDown();
          new CountDownLatch(1).await();
        });
    pass(started);

    client.close();

    assertThat(template.receiveAndConvert(queue, PATIENCE, Order.class)).contains(new Order(0));
  }

  @Test
  void aHandlerCanCloseItsOwnClient() {
    Queue queue = declaredQueue();
    sendOrders(queue, 5);
    Warren client = connect(settings -> settings);

    client.listen(queue, Order.class, _ -> client.close());

    eventually(() -> assertThat(client.health().isHealthy()).isFalse());
    client.close();
    eventually(() -> assertThat(depth(queue)).isEqualTo(4));
  }
}
