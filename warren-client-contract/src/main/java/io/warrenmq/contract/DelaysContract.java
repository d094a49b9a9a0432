package io.warrenmq.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Delayed sends. */
public abstract class DelaysContract extends Contract {
  protected DelaysContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void aShortDelayIsNeverEarlyAndNeverWaitsBehindALongOne() throws InterruptedException {
    Queue queue = declaredQueue();
    Exchange exchange = routeTo(queue, "key");
    BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
    Map<String, Long> heardAt = new ConcurrentHashMap<>();
    warren.listen(
        queue,
        Message.class,
        message -> {
          heardAt.put(message.text(), System.nanoTime());
          heard.add(message);
        });
    template.convertAndSend(
        exchange.key("key"), "days", OPTIONS.delay(Duration.ofSeconds(1 << 17)));
    Duration delay = Duration.ofMillis(1_300);
    SendOptions soon = OPTIONS.delay(delay).header("tenant", "a");
    Map<String, Long> sentAt = new HashMap<>();

    for (String way : List.of("mandatory", "optional", "queue")) {
      sentAt.put(way, System.nanoTime());
      template.convertAndSend(
          way.equals("queue") ? queue.destination() : exchange.key("key"),
          way,
          soon.mandatory(!way.equals("optional")));
    }

    for (int i = 0; i < 3; i++) {
      Message message = take(heard);
      String way = message.text();
      assertThat(
              Duration.ofNanos(requireNonNull(heardAt.get(way)) - requireNonNull(sentAt.get(way))))
          .isGreaterThanOrEqualTo(delay);
      assertThat(arrival(message).sentTo())
          .isEqualTo(way.equals("queue") ? queue.destination() : exchange.key("key"));
      assertThat(message.headers())
          .containsEntry("tenant", "a")
          .doesNotContainKeys("x-death", "warren-delay-to");
    }
    assertThat(heardAt).doesNotContainKey("days");
  }

  @Test
  void aDelayedSendToWhatIsMissingFailsAtOnce() {
    SendOptions later = OPTIONS.delay(Duration.ofSeconds(1));
    String missing = unique("missing");

    assertThatThrownBy(() -> template.convertAndSend(Destination.queue(missing), "x", later))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(missing);
    assertThatThrownBy(() -> template.convertAndSend(new Destination(missing, "key"), "x", later))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(missing);
  }

  @Test
  void delayedMessagesWhoseQueueIsDeletedHoldUpNoOthers() {
    Queue deleted = declaredQueue();
    Queue queue = declaredQueue();
    SendOptions later = OPTIONS.delay(Duration.ofSeconds(1));
    IntStream.range(0, 50)
        .mapToObj(_ -> template.convertAndSendAsync(deleted.destination(), "x", later))
        .toList()
        .forEach(CompletableFuture::join);
    admin.delete(deleted);

    template.convertAndSend(queue.destination(), "behind them", later);

    assertThat(next(queue).text()).isEqualTo("behind them");
  }
}
