package io.warrenmq.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Listener;
import io.warrenmq.client.Queue;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupsTest extends OnRocketMq {
  private final Exchange exchange = Exchange.topic(unique("exchange"));
  private final Queue queue = Queue.durable(unique("queue"));

  @Test
  void aNewGroupGetsWhatWasSentSinceItWasDeclared() {
    admin.declare(exchange);
    template.convertAndSend(exchange.key("a"), "before", OPTIONS.mandatory(false));
    admin.declare(Binding.of(queue, exchange, "a"));
    template.convertAndSend(exchange.key("a"), "since");

    assertThat(next(queue).text()).isEqualTo("since");
    assertThat(template.receive(queue, Duration.ZERO)).isEmpty();
  }

  @Test
  void listenersOfOneGroupWithDifferentTagsAndTopicsLoseNothing() {
    Exchange other = Exchange.direct(unique("other"));
    BlockingQueue<String> first = heard(warren, queue, Binding.of(queue, exchange, "a"));
    // Bound while the first listener's pulls, which know only its own tag, are waiting.
    another().admin().declare(Binding.of(queue, exchange, "b"));
    List<String> sent = new ArrayList<>();
    Runnable sendSome =
        () ->
            upTo(40)
                .forEach(i -> {
                  sent.add("m" + sent.size());
                  template.convertAndSend(
                      sent.size() > 40 && i % 3 == 0
                          ? other.key("c")
                          : exchange.key(i < 20 ? "b" : "a"),
                      sent.getLast());
                });
    sendSome.run();
    BlockingQueue<String> second = heard(another(), queue, Binding.of(queue, other, "c"));
    eventually(() -> assertThat(admin.info(queue).orElseThrow().consumers()).isEqualTo(2));
    sendSome.run();

    eventually(() ->
        assertThat(Stream.concat(first.stream(), second.stream()))
            .containsExactlyInAnyOrderElementsOf(sent));
    assertThat(second).isNotEmpty();
  }

  @Test
  void anSqlFilterTakesWhatMeetsIt() throws InterruptedException {
    BlockingQueue<String> heard =
        heard(warren, queue, RocketOptions.sql(queue, exchange, "total > 100 AND TAGS = 'paid'"));

    template.convertAndSend(
        exchange.key("paid"), "small", OPTIONS.orderKey("k").header("total", 5));
    template.convertAndSend(
        exchange.key("open"), "open", OPTIONS.orderKey("k").header("total", 500));
    template.convertAndSend(
        exchange.key("paid"), "large", OPTIONS.orderKey("k").header("total", 500));

    assertThat(take(heard)).isEqualTo("large");
    assertThatThrownBy(() -> admin.declare(RocketOptions.sql(queue, exchange, "total >")))
        .isInstanceOf(TopologyException.class)
        .hasMessageContaining("total >");
    assertThatThrownBy(() -> admin.declare(Binding.of(queue, exchange, "paid")))
        .isInstanceOf(UnsupportedFeatureException.class);
  }

  @Test
  void temporaryQueuesBroadcast() throws InterruptedException {
    List<BlockingQueue<String>> all =
        Stream.of(Queue.temporary(), Queue.temporary())
            .map(own -> heard(another(), own, Binding.of(own, exchange, "#")))
            .toList();

    template.convertAndSend(exchange.key("news"), "for all");

    for (BlockingQueue<String> heard : all) {
      assertThat(take(heard)).isEqualTo("for all");
    }
  }

  @Test
  void orderedListenersHandOverWithoutAGapOrARepeat() {
    admin.declare(queue);
    List<Integer> handled = new CopyOnWriteArrayList<>();
    Listener first =
        warren.listener(Order.class, queue).ordered().handle(order -> handled.add(order.id()));
    sendOrders(queue, 500);
    another().listener(Order.class, queue).ordered().handle(order -> handled.add(order.id()));
    first.close();
    IntStream.range(500, 600)
        .forEach(id ->
            template.convertAndSend(
                queue.destination(), new Order(id), OPTIONS.orderKey("orders")));

    eventually(() -> assertThat(handled).isEqualTo(upTo(600)));
  }

  @Test
  void aListenerWhoseQueueIsDeletedComesBack() throws InterruptedException {
    BlockingQueue<String> heard = heard(warren, queue, Binding.of(queue, exchange, "a"));

    another().admin().delete(queue);

    eventually(() ->
        assertThat(failureOf(template.convertAndSendAsync(exchange.key("a"), "again"))).isNull());
    assertThat(take(heard)).isEqualTo("again");
  }

  @Test
  void aDeletedTemporaryQueueIsNotDeletedAgainAtClose() {
    Queue temporary = Queue.temporary();
    Queue successor = Queue.durable(temporary.name());
    try (Warren owner = another()) {
      owner.admin().declare(temporary);
      owner.admin().delete(temporary);
      admin.declare(successor);
      template.convertAndSend(successor.destination(), "kept");
    }

    assertThat(next(successor).text()).isEqualTo("kept");
  }

  @Test
  void aKeyThatEndsInAWideSpaceOrAControlCharacterIsMatchedWhole() {
    for (String key : List.of("a\u3000", "b\u0003")) {
      admin.declare(Binding.of(queue, exchange, key));
      template.convertAndSend(exchange.key(key), "x");

      assertThat(arrival(next(queue)).sentTo()).isEqualTo(exchange.key(key));
    }
  }
}
