package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.RabbitCluster;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Three RabbitMQ nodes and a quorum queue, with a node stopped under load. */
class ClusterFailoverTest {
  @Test
  void everyConfirmedMessageIsHandledThoughTheClientsNodeStops() {
    try (RabbitCluster cluster = RabbitCluster.start();
        Warren warren =
            Warren.builder(
                    "amqp://"
                        + cluster.nodes().stream()
                            .map(node -> "127.0.0.1:" + node.port())
                            .collect(Collectors.joining(",")))
                .timeout(Contract.PATIENCE)
                .connect()) {
      Queue queue = Queue.quorum("orders");
      Set<String> handled = ConcurrentHashMap.newKeySet();
      Set<String> confirmed = ConcurrentHashMap.newKeySet();
      AtomicBoolean sending = new AtomicBoolean(true);
      warren.listen(queue, Message.class, message -> handled.add(message.messageId()));
      CompletableFuture<?> load =
          CompletableFuture.runAsync(() ->
              Contract.inParallel(
                  16,
                  _ -> {
                    while (sending.get()) {
                      try {
                        confirmed.add(
                            warren
                                .template()
                                .convertAndSend(queue.destination(), "order")
                                .messageId());
                      } catch (RefusedException duringElection) {
                        assertThat(duringElection).isNotInstanceOf(UnroutableException.class);
                      }
                    }
                  }));
      try {
        Contract.eventually(() -> assertThat(confirmed.size()).isGreaterThan(1_000));

        // The first address has both connections and, by RabbitMQ's default, the queue's leader.
        cluster.node(0).stop();
        int before = confirmed.size();
        Contract.eventually(() -> assertThat(confirmed.size()).isGreaterThan(before + 1_000));
      } finally {
        sending.set(false);
      }
      load.join();

      Contract.eventually(() -> assertThat(handled.containsAll(confirmed)).isTrue());
      assertThat(warren.health().problems()).isEmpty();
    }
  }
}
