package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a broker's process under load, again and again, on one directory. */
class KillTest {
  private static final int KILLS = 5;
  private static final int WINDOW = 200;
  private static final String QUEUE = "orders";

  @TempDir Path folder;
  private final Random random = new Random(1);

  /** What must be there: confirmed, and not handed to a consumer that acknowledges. */
  private final NavigableSet<Integer> owed = new ConcurrentSkipListSet<>();

  private final Set<Integer> consumed = ConcurrentHashMap.newKeySet();
  private int next;

  @Test
  void everyConfirmedMessageIsDeliveredInOrder() throws Exception {
    for (int kill = 0; kill < KILLS; kill++) {
      SmallHeapBroker broker = new SmallHeapBroker(folder);
      try (broker;
          StockClient publisher = new StockClient(broker.uri).declare(QUEUE);
          StockClient consumer = new StockClient(broker.uri)) {
        consumeSome(consumer, random.nextInt(2000));
        publishUntilKilled(publisher, broker, 3000 + random.nextInt(3000));
      }
    }
    owed.removeAll(consumed);
    assertThat(owed).hasSizeGreaterThan(KILLS * 1000);

    try (Broker broker = Broker.start(folder.resolve("data"))) {
      List<Integer> left =
          broker.management().virtualHost("/").messages().browse(QUEUE, next).stream()
              .map(message -> ByteBuffer.wrap(message.body()).getInt())
              .toList();
      assertThat(left).isSorted().doesNotHaveDuplicates();
      left.forEach(owed::remove);
      assertThat(owed).isEmpty();
    }
  }

  private void consumeSome(StockClient consumer, int count) throws IOException {
    AtomicInteger left = new AtomicInteger(count);
    consumer.channel.basicQos(50);
    consumer.channel.basicConsume(
        QUEUE,
        (_, delivery) -> {
          if (left.getAndDecrement() > 0) {
            consumed.add(ByteBuffer.wrap(delivery.getBody()).getInt());
            consumer.channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          }
        },
        _ -> {});
  }

  private void publishUntilKilled(StockClient publisher, SmallHeapBroker broker, int count)
      throws Exception {
    int first = next;
    Semaphore window = new Semaphore(WINDOW);
    NavigableSet<Long> unconfirmed = new ConcurrentSkipListSet<>();
    publisher.channel.addConfirmListener(
        (tag, multiple) -> {
          for (long confirmed : unconfirmed.subSet(multiple ? 0 : tag, true, tag, true)) {
            unconfirmed.remove(confirmed);
            owed.add(first + (int) confirmed - 1);
            window.release();
          }
        },
        (_, _) -> {});
    while (next < first + count) {
      assertThat(window.tryAcquire(StockClient.WAIT_MILLIS, TimeUnit.MILLISECONDS)).isTrue();
      unconfirmed.add(publisher.channel.getNextPublishSeqNo());
      publisher.send(QUEUE, next++, 4 + random.nextInt(3000), true);
    }
    broker.close();
  }
}
