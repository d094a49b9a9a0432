package io.warrenmq.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Admin;
import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RetryPolicy;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a client, and names that no other test uses. */
public abstract class Contract {
  protected static final Duration PATIENCE = Duration.ofSeconds(60);
  protected static final SendOptions OPTIONS = SendOptions.defaults();
  protected static final RetryPolicy QUICK_RETRIES =
      RetryPolicy.attempts(3).backOff(Duration.ofMillis(100));

  private final BrokerUnderTest broker;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  protected final Warren warren;
  protected final MessageTemplate template;
  protected final Admin admin;

  protected Contract(BrokerUnderTest broker) {
    this.broker = broker;
    warren = Warren.builder(broker.uri()).timeout(PATIENCE).connect();
    opened.push(warren);
    template = warren.template();
    admin = warren.admin();
  }

  @AfterEach
  final void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  protected final <T extends AutoCloseable> T closedAfterwards(T resource) {
    opened.push(resource);
    return resource;
  }

  /** Another client of the same broker. */
  protected final Warren connect(UnaryOperator<Warren.Builder> settings) {
    return connect(broker.uri(), settings);
  }

  protected final Warren connect(String uri, UnaryOperator<Warren.Builder> settings) {
    return closedAfterwards(settings.apply(Warren.builder(uri).timeout(PATIENCE)).connect());
  }

  /** Runs the test or, if the broker lacks the feature, asserts that the test is refused. */
  protected final void using(Feature feature, Executable test) throws Throwable {
    if (broker.lacks().contains(feature)) {
      assertThatThrownBy(test::execute).isInstanceOf(UnsupportedFeatureException.class);
    } else {
      test.execute();
    }
  }

  protected static String unique(String prefix) {
    return prefix + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  protected final Queue declaredQueue() {
    Queue queue = Queue.durable(unique("queue"));
    admin.declare(queue);
    return queue;
  }

  /** A declared exchange that routes this key, and no other, to the queue. */
  protected final Exchange routeTo(Queue queue, String key) {
    Exchange exchange = Exchange.direct(unique("exchange"));
    admin.declare(Binding.of(queue, exchange, key));
    return exchange;
  }

  protected final long depth(Queue queue) {
    return admin.info(queue).orElseThrow().messages();
  }

  protected final Message next(Queue queue) {
    return template.receive(queue, PATIENCE).orElseThrow();
  }

  /** Sends orders with the ids from 0, in order, and waits for their confirms. */
  protected final void sendOrders(Queue queue, int count) {
    SendOptions inOrder = OPTIONS.orderKey("orders");
    IntStream.range(0, count)
        .mapToObj(id -> template.convertAndSendAsync(queue.destination(), new Order(id), inOrder))
        .toList()
        .forEach(CompletableFuture::join);
  }

  protected final List<ParkedMessage> awaitParked(Queue queue, int count) {
    eventually(() -> assertThat(admin.parked(queue).list(count + 1)).hasSize(count));
    return admin.parked(queue).list(count);
  }

  protected static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  protected static Message text(String body) {
    return Message.of(body.getBytes(UTF_8));
  }

  protected static Message.Arrival arrival(Message message) {
    return requireNonNull(message.arrival());
  }

  protected static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
    org.awaitility.Awaitility.await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .dontCatchUncaughtExceptions()
        .untilAsserted(assertion);
  }

  protected static <T> T take(BlockingQueue<T> queue) throws InterruptedException {
    return requireNonNull(queue.poll(PATIENCE.toSeconds(), SECONDS), "nothing came");
  }

  protected static void pass(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(PATIENCE.toSeconds(), SECONDS)).isTrue();
  }

  /** Waits for the future, and returns its failure or null. */
  protected static @Nullable Throwable failureOf(CompletableFuture<?> future) {
    return future.handle((_, failure) -> failure).join();
  }

  /** Runs the work once on each of this many threads, and throws if any does. */
  protected static void inParallel(int threads, IntConsumer work) {
    IntStream.range(0, threads)
        .mapToObj(
            i -> CompletableFuture.runAsync(() -> work.accept(i), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** The payload of most tests. */
  public record Order(int id) {}
}
