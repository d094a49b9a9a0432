package io.warrenmq.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Binding;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.TestCertificates;
import io.warrenmq.peers.rocketmq.RocketMq;
import io.warrenmq.rocketmq.LocalTransactions.Outcome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What takes servers with settings of their own. */
class OwnServersTest {
  private static final Queue QUEUE = Queue.durable("mail");
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @Test
  void aBrokerRestartUnderLoadLosesNoConfirmedMessage() {
    try (RocketMq servers = RocketMq.start(RocketMq.options());
        Warren warren = Warren.builder(servers.uri().toString()).timeout(PATIENCE).connect()) {
      Exchange orders = Exchange.topic("orders");
      Set<Integer> heard = ConcurrentHashMap.newKeySet();
      warren
          .listener(Integer.class, QUEUE)
          .declare(Binding.of(QUEUE, orders, "order.*"))
          .handle(heard::add);
      List<CompletableFuture<?>> sends = new ArrayList<>();

      for (int i = 0; i < 9000; i++) {
        sends.add(warren.template().convertAndSendAsync(orders.key("order.created"), i));
        if (i == 3000) {
          sends.get(2000).join();
          servers.killBroker(0);
          await().until(() -> !warren.health().isHealthy());
        }
      }
      Runnable register =
          () -> LocalTransactions.register(warren, "payments", _ -> Outcome.UNKNOWN);
      assertThatThrownBy(register::run).isInstanceOf(ConnectionException.class);
      servers.startBroker(0);

      sends.forEach(CompletableFuture::join);
      await().atMost(PATIENCE).until(() -> heard.size() == 9000 && warren.health().isHealthy());
      // The attempt that failed has not taken the kind.
      register.run();
    }
  }

  @Test
  void twoMastersLoseNothingEvenIfOneMissedABinding() {
    Exchange orders = Exchange.direct("orders");
    try (RocketMq servers = RocketMq.start(RocketMq.options().brokers(2))) {
      try (Warren before = Warren.builder(servers.uri().toString()).timeout(PATIENCE).connect()) {
        before.admin().declare(Binding.of(QUEUE, orders, "early"));
        servers.killBroker(0);
        await()
            .atMost(PATIENCE)
            .ignoreException(ConnectionException.class)
            .untilAsserted(() -> before.admin().declare(Binding.of(QUEUE, orders, "late")));
      }
      servers.startBroker(0);

      try (Warren warren = Warren.builder(servers.uri().toString()).timeout(PATIENCE).connect()) {
        Set<Integer> heard = ConcurrentHashMap.newKeySet();
        Set<String> masters = new HashSet<>();
        warren.listener(Integer.class, Queue.existing(QUEUE.name())).handle(heard::add);
        for (int i = 0; i < 100; i++) {
          masters.add(
              warren
                  .template()
                  .convertAndSend(orders.key(i % 2 == 0 ? "early" : "late"), i)
                  .position()
                  .broker());
        }

        assertThat(masters).hasSize(2);
        await().atMost(PATIENCE).until(() -> heard.size() == 100);
      }
    }
  }

  @Test
  void aClientKeepsToTheClusterOfItsUri() {
    RocketMq.Options apart =
        RocketMq.options().brokers(2).property("brokerClusterName", "c{index}");
    try (RocketMq servers = RocketMq.start(apart);
        Warren first = Warren.builder(servers.uri() + "/c0").timeout(PATIENCE).connect();
        Warren second = Warren.builder(servers.uri() + "/c1").timeout(PATIENCE).connect()) {
      first.admin().declare(QUEUE);
      assertThat(second.admin().info(QUEUE)).isEmpty();
      second.admin().declare(QUEUE);
      second.template().convertAndSend(QUEUE.destination(), "x");
      assertThat(first.admin().info(QUEUE).orElseThrow().messages()).isZero();

      first.admin().delete(QUEUE);

      assertThat(second.template().receive(QUEUE, PATIENCE)).isPresent();
    }
  }

  @Test
  void aStatusOtherThanSendOkSaysThatTheMessageMayBeStored() {
    RocketMq.Options hasty =
        RocketMq.options()
            .property("flushDiskType", "SYNC_FLUSH")
            .property("syncFlushTimeout", "0");
    try (RocketMq servers = RocketMq.start(hasty);
        Warren warren = Warren.connect(servers.uri().toString())) {
      warren.admin().declare(QUEUE);

      await()
          .untilAsserted(() ->
              assertThatThrownBy(() -> warren.template().convertAndSend(QUEUE.destination(), "x"))
                  .isInstanceOf(OutcomeUnknownException.class)
                  .hasMessageContainingAll("may have been stored", "FLUSH_DISK_TIMEOUT"));
    }
  }

  @Test
  void accessKeysAndTlsAreChecked(@TempDir Path folder) {
    TestCertificates certificates = TestCertificates.create(folder, "ip:127.0.0.1");
    try (RocketMq servers =
        RocketMq.start(RocketMq.options().tls(certificates).accessKeys("ann", "carrots!"))) {
      Function<String, Warren.Builder> client =
          uri -> Warren.builder("rocketmqs://" + uri).tls(certificates.clientContext());
      try (Warren warren = client.apply("ann:carrots%21@" + servers.nameServer()).connect()) {
        warren.listener(String.class, QUEUE).reply(text -> text + "!");
        assertThat(warren.template().convertSendAndReceive(QUEUE.destination(), "x", String.class))
            .isEqualTo("x!");
      }

      assertThatThrownBy(client.apply("ann:parsnips@" + servers.nameServer())::connect)
          .isInstanceOf(ConnectionException.class)
          .hasMessageContaining("signature")
          .hasMessageNotContaining("parsnips");
      String otherName = servers.nameServer().replace("127.0.0.1", "localhost");
      assertThatThrownBy(client.apply("ann:carrots%21@" + otherName)::connect)
          .isInstanceOf(ConnectionException.class);
      assertThatThrownBy(() -> Warren.connect("rocketmqs://ann:carrots%21@" + servers.nameServer()))
          .isInstanceOf(ConnectionException.class);
    }
  }
}
