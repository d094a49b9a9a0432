package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warrenmq.broker.protocol.Frames;
import io.warrenmq.broker.protocol.Method;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test puts several times the budget through the broker, and weighs the heap. */
class MemoryPressureTest {
  private static final int BUDGET = 8 << 20;
  private static final int SIZE = 40_000;
  private static final int COUNT = 1500;

  private Broker broker;
  private StockClient client;
  private long heapBefore;

  @BeforeEach
  void start() throws Exception {
    broker = Broker.builder().memoryBudget(BUDGET).eventLoops(2).start();
    client = new StockClient(broker).declare("q");
    heapBefore = heapInUse();
  }

  @AfterEach
  void stop() {
    client.close();
    broker.close();
  }

  private static long heapInUse() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private void assertWithinBudget() {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() -> assertThat(heapInUse() - heapBefore).isLessThan(BUDGET));
    assertThat(broker.management().alarm()).isEmpty();
  }

  @Test
  void aDeepQueueOfMixedMessagesGoesToDiskAndKeepsItsOrder() throws Exception {
    for (int number = 0; number < COUNT; number++) {
      client.send("q", number, SIZE, number % 3 == 0);
    }
    client.awaitConfirms();

    assertWithinBudget();
    assertThat(broker.management().virtualHost("/").messages().browse("q", 200))
        .extracting(message -> message.body()[3] & 0xFF)
        .hasSize(200)
        .isSorted()
        .doesNotHaveDuplicates();
    client.drain("q", COUNT);
  }

  @Test
  void manyShallowQueuesShareTheBudget() throws Exception {
    for (int queue = 0; queue < 100; queue++) {
      client.declare("q" + queue).fill("q" + queue, 15, SIZE, false);
    }

    assertWithinBudget();
    for (int queue = 0; queue < 100; queue++) {
      client.drain("q" + queue, 15);
    }
  }

  @Test
  void aConsumerThatNeverAcknowledgesHoldsNoBodiesAndLosesNone() throws Exception {
    try (StockClient hoarder = new StockClient(broker)) {
      BlockingQueue<Integer> numbers = hoarder.consume("q", 0, false);
      client.fill("q", COUNT, SIZE, false);
      StockClient.expectInOrder(numbers, COUNT);

      assertWithinBudget();
    }

    client.drain("q", COUNT);
  }

  @Test
  void aConsumerThatStopsReadingHoldsLittleAndHarmsNoOne() throws Exception {
    try (RawClient stuck = new RawClient(broker.uri()).open(0)) {
      stuck.send(Frames.consume("q")).expect(Method.BASIC_CONSUME_OK);
      client.fill("q", COUNT, SIZE, false);

      assertWithinBudget();
      // The sockets' own buffers take a few megabytes.
      assertThat(broker.management().virtualHost("/").queue("q").orElseThrow().ready())
          .isGreaterThan(COUNT * 3 / 4);
      client.declare("other").fill("other", 100, SIZE, true);
      client.drain("other", 100);
    }
  }

  @Test
  void whatCannotGoToDiskBlocksPublishersUntilAConsumerClearsIt() throws Exception {
    CountDownLatch blocked = new CountDownLatch(1);
    CountDownLatch unblocked = new CountDownLatch(1);
    client.connection.addBlockedListener(_ -> blocked.countDown(), unblocked::countDown);
    try (StockClient hoarder = new StockClient(broker)) {
      var consuming = hoarder.connection.createChannel();
      consuming.basicConsume("q", false, (_, _) -> {}, _ -> {});
      // Each unacknowledged message keeps a small entry in memory. A blocked send does not return.
      FutureTask<Void> sending =
          new FutureTask<>(() -> {
            while (blocked.getCount() > 0) {
              client.send("q", 0, 4, false);
            }
            return null;
          });
      new Thread(sending).start();
      assertThat(blocked.await(1, TimeUnit.MINUTES)).isTrue();
      assertThat(broker.management().alarm()).contains("low on memory");

      consuming.basicAck(0, true);

      assertThat(unblocked.await(1, TimeUnit.MINUTES)).isTrue();
      consuming.close();
      sending.get();
    }
  }
}
