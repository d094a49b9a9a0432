package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
  private static final int PUBLISHERS = 4;
  private static final int EACH = 3000;

  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

  @Test
  void noMessageIsLostAmongLoopsThatPublishRejectAndDisconnectOnLittleMemory() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Broker broker = Broker.builder().eventLoops(4).memoryBudget(4 << 20).start();
        StockClient setUp = new StockClient(broker)) {
      setUp.channel.queueDeclare("a", true, false, false, deadLettersTo("b"));
      setUp.channel.queueDeclare("b", true, false, false, deadLettersTo("a"));
      List<Callable<Void>> work = new ArrayList<>();
      for (int i = 0; i < PUBLISHERS; i++) {
        int index = i;
        work.add(() -> publish(broker, index));
        work.add(() -> consumeFitfully(broker, index % 2 == 0 ? "a" : "b", new Random(index)));
      }

      for (Future<Void> done : threads.invokeAll(work)) {
        done.get();
      }

      assertThat(acknowledged).hasSize(PUBLISHERS * EACH);
      assertThat(broker.management().virtualHost("/").queues())
          .allMatch(queue -> queue.unacknowledged() == 0);
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void deadLettersThatSeveralLoopsCauseKeepTheirOrder() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Broker broker = Broker.builder().eventLoops(4).start();
        StockClient setUp = new StockClient(broker)) {
      Map<String, Object> overflowing = new HashMap<>(deadLettersTo("dead"));
      overflowing.put("x-max-length", 10);
      setUp.channel.queueDeclare("dead", true, false, false, null);
      setUp.channel.queueDeclare("short", true, false, false, overflowing);
      List<Callable<Void>> work = new ArrayList<>();
      for (int i = 0; i < PUBLISHERS; i++) {
        int size = Integer.BYTES + i;
        work.add(() -> {
          try (StockClient client = new StockClient(broker)) {
            client.fill("short", 10_000, size, false);
          }
          return null;
        });
      }

      for (Future<Void> done : threads.invokeAll(work)) {
        done.get();
      }

      broker.management().virtualHost("/").messages().browse("dead", 40_000).stream()
          .map(QueuedMessage::body)
          .collect(
              Collectors.groupingBy(
                  body -> body.length,
                  Collectors.mapping(body -> ByteBuffer.wrap(body).getInt(), Collectors.toList())))
          .forEach(
              (_, numbers) -> assertThat(numbers).hasSizeGreaterThanOrEqualTo(9_990).isSorted());
    } finally {
      threads.shutdownNow();
    }
  }

  private static Map<String, Object> deadLettersTo(String queue) {
    return Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", queue);
  }

  private static Void publish(Broker broker, int index) throws Exception {
    try (StockClient client = new StockClient(broker)) {
      for (int i = 0; i < EACH; i++) {
        client.send(i % 2 == 0 ? "a" : "b", index * EACH + i, 2000, i % 3 > 0);
      }
      client.awaitConfirms();
    }
    return null;
  }

  /** Each connection settles a few hundred deliveries at random, and goes with the rest. */
  private Void consumeFitfully(Broker broker, String queue, Random random) throws Exception {
    while (acknowledged.size() < PUBLISHERS * EACH) {
      try (StockClient client = new StockClient(broker)) {
        Channel channel = client.channel;
        channel.basicQos(random.nextInt(300));
        AtomicInteger left = new AtomicInteger(500);
        channel.basicConsume(
            queue,
            false,
            (_, delivery) -> {
              if (left.get() == 0) {
                return;
              }
              long deliveryTag = delivery.getEnvelope().getDeliveryTag();
              int choice = random.nextInt(10);
              if (choice < 2) {
                channel.basicReject(deliveryTag, choice == 0);
              } else {
                channel.basicAck(deliveryTag, false);
                acknowledged.add(ByteBuffer.wrap(delivery.getBody()).getInt());
              }
              left.decrementAndGet();
            },
            _ -> {});
        await()
            .pollInterval(Duration.ofMillis(5))
            .atMost(Duration.ofMinutes(1))
            .until(() -> left.get() == 0 || acknowledged.size() == PUBLISHERS * EACH);
      }
    }
    return null;
  }
}
