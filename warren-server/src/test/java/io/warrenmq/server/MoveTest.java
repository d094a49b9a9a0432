package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import io.warrenmq.client.Queue;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.LoopbackProxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MoveTest {
  @AutoClose private final Site warren = Site.Kind.WARREN.open();

  @Test
  void messagesGoToRabbitMqAndBackWithTheirOrderAndProperties() throws Exception {
    try (Site rabbit = Site.Kind.RABBITMQ.open();
        Site back = Site.Kind.WARREN.open()) {
      fill(warren, 3000, Map.of());

      assertThat(move(warren, rabbit, "--quorum").succeeded())
          .contains("Moved 3000 messages in all.", "Queue.quorum");
      assertThat(rabbit.api().get("queues/" + rabbit.host() + "/mail").text("type"))
          .isEqualTo("quorum");
      move(rabbit, back).succeeded();

      assertThat(drain(warren)).isEmpty();
      assertThat(drain(rabbit)).isEmpty();
      List<GetResponse> arrived = drain(back);
      assertThat(arrived)
          .extracting(MoveTest::numberOf)
          .isEqualTo(IntStream.range(0, 3000).boxed().toList());
      assertThat(arrived.get(7).getProps().toString()).isEqualTo(propertiesOf(7).toString());
      assertThat(arrived.get(7).getEnvelope().getRoutingKey()).isEqualTo("order.7");
      assertThat(back.api().list("exchanges/shop/orders/bindings/source")).hasSize(1);
    }
  }

  @Test
  void itSaysThatAStepOfADelayStartsAfresh() throws Exception {
    try (Site target = Site.Kind.WARREN.open();
        Warren client = Warren.connect(warren.uri())) {
      Queue mail = Queue.durable("mail");
      client.admin().declare(mail);
      client
          .template()
          .convertAndSend(
              mail.destination(), "x", SendOptions.defaults().delay(Duration.ofHours(1)));

      assertThat(move(warren, target).succeeded())
          .containsPattern("Moved 1 from queue 'warren.delay.*starts afresh");
    }
  }

  @Test
  void aDryRunChangesNothing() throws Exception {
    try (Site target = Site.Kind.WARREN.open()) {
      fill(warren, 5, Map.of());

      assertThat(move(warren, target, "--dry-run").succeeded())
          .contains("Would move 5 from queue 'mail'");

      assertThat(target.api().list("queues")).isEmpty();
      assertThat(drain(warren)).hasSize(5);
    }
  }

  @Test
  void aRunThatIsKilledLosesNothing(@TempDir Path folder) throws Exception {
    try (Site target = Site.Kind.WARREN.open();
        LoopbackProxy slow = LoopbackProxy.to(target.port())) {
      fill(warren, 20_000, Map.of());
      slow.delay(Duration.ofMillis(20));
      Site far = new Site(slow.port(), target.httpPort(), target.host(), () -> {});
      try (Program first = Program.start(folder, Map.of(), arguments(warren, far))) {
        await()
            .atMost(Duration.ofMinutes(1))
            .pollInterval(Duration.ofMillis(10))
            .until(() ->
                !first.process().isAlive()
                    || target.api().list("queues").stream()
                        .anyMatch(it -> it.number("messages", 0, 0, 99_999) > 3000));
      }
      await().until(() -> warren.api().list("consumers").isEmpty());
      await().until(() -> target.api().list("connections").isEmpty());

      move(warren, target).succeeded();

      assertThat(drain(target).stream().map(MoveTest::numberOf).distinct().toList())
          .isEqualTo(IntStream.range(0, 20_000).boxed().toList());
    }
  }

  @Test
  void whatTheTargetRefusesStaysAtTheSource() throws Exception {
    try (Site target = Site.Kind.WARREN.open()) {
      fill(warren, 10, Map.of("x-max-length", 10, "x-overflow", "reject-publish"));
      fill(target, 10, Map.of("x-max-length", 10, "x-overflow", "reject-publish"));

      assertThat(move(warren, target).failedWithOneLine()).contains("mail", "full");

      await().until(() -> warren.api().list("connections").isEmpty());
      assertThat(drain(warren)).hasSize(10);
    }
  }

  @Test
  void headersTooDeepToReadStopItByNameAndLoseNothing() throws Exception {
    try (Site target = Site.Kind.WARREN.open();
        Connection source = warren.connect()) {
      fill(warren, 0, Map.of());
      Object deep = "innermost";
      for (int depth = 0; depth < 33; depth++) {
        deep = List.of(deep);
      }
      Channel channel = source.createChannel();
      channel.confirmSelect();
      channel.basicPublish(
          "", "mail", propertiesOf(0).builder().headers(Map.of("deep", deep)).build(), null);
      channel.waitForConfirmsOrDie();
      fill(warren, 5, Map.of());

      assertThat(move(warren, target).failedWithOneLine()).contains("mail", "nested", "32");

      await().until(() -> channel.messageCount("mail") == 6);
      assertThat(drain(target)).isEmpty();
    }
  }

  @Test
  void aBrokerIsNotMovedOntoItself() throws Exception {
    fill(warren, 1, Map.of());

    assertThat(move(warren, warren).failedWithOneLine()).contains("the same");
  }

  private static Run move(Site from, Site to, String... more) {
    return Run.of(Map.of(), "", arguments(from, to, more));
  }

  private static String[] arguments(Site from, Site to, String... more) {
    Stream<String> sides =
        Stream.of(
            "move",
            "--from",
            from.uri(),
            "--from-url",
            from.url(),
            "--to",
            to.uri(),
            "--to-url",
            to.url());
    return Stream.concat(sides, Stream.of(more)).toArray(String[]::new);
  }

  private static void fill(Site site, int count, Map<String, Object> arguments) throws Exception {
    try (Connection connection = site.connect()) {
      Channel channel = connection.createChannel();
      channel.exchangeDeclare("orders", "topic", true);
      channel.queueDeclare("mail", true, false, false, arguments);
      channel.queueBind("mail", "orders", "#");
      channel.confirmSelect();
      for (int n = 0; n < count; n++) {
        channel.basicPublish("orders", "order." + n, propertiesOf(n), ("" + n).getBytes(UTF_8));
      }
      channel.waitForConfirmsOrDie();
    }
  }

  private static AMQP.BasicProperties propertiesOf(int n) {
    return new AMQP.BasicProperties.Builder()
        .deliveryMode(2)
        .messageId("m" + n)
        .contentType("text/plain")
        .headers(Map.of("n", n))
        .build();
  }

  private static int numberOf(GetResponse message) {
    return Integer.parseInt(new String(message.getBody(), UTF_8));
  }

  private static List<GetResponse> drain(Site site) throws Exception {
    try (Connection connection = site.connect()) {
      Channel channel = connection.createChannel();
      List<GetResponse> all = new ArrayList<>();
      for (GetResponse next; (next = channel.basicGet("mail", true)) != null; ) {
        all.add(next);
      }
      return all;
    }
  }
}
