package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.ConversionException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.TypeRef;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Taking single messages with the template. */
public abstract class ReceivingContract extends Contract {
  protected ReceivingContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void receiveWaitsForAMessageTakesItOnceAndThenFindsNothing() {
    Queue queue = declaredQueue();
    CompletableFuture<Optional<List<Order>>> waiting =
        CompletableFuture.supplyAsync(
            () -> template.receiveAndConvert(queue, PATIENCE, new TypeRef<List<Order>>() {}));

    template.convertAndSend(queue.destination(), List.of(new Order(1)));

    assertThat(waiting.join()).contains(List.of(new Order(1)));
    assertThat(template.receive(queue, Duration.ofMillis(50))).isEmpty();
  }

  @Test
  void aMessageThatFailsToConvertIsParkedNotLost() {
    Queue queue = declaredQueue();
    template.convertAndSend(queue.destination(), "not JSON");

    assertThatThrownBy(() -> template.receiveAndConvert(queue, PATIENCE, Order.class))
        .isInstanceOf(ConversionException.class)
        .hasMessageContaining(queue.name() + ".parked");

    assertThat(awaitParked(queue, 1).getFirst().message().text()).isEqualTo("not JSON");
  }

  @Test
  void receiveAndReplyAnswersAndKeepsTheMessageIfTheResponderThrows() {
    Queue queue = declaredQueue();
    CompletableFuture<String> reply =
        template.convertSendAndReceiveAsync(queue.destination(), "ping", String.class);

    assertThatThrownBy(() ->
            template.receiveAndReply(
                queue,
                PATIENCE,
                String.class,
                _ -> {
                  throw new IllegalStateException("not now");
                }))
        .hasMessage("not now");
    assertThat(
            template.receiveAndReply(queue, PATIENCE, String.class, request -> request + " pong"))
        .isTrue();

    assertThat(reply.join()).isEqualTo("ping pong");
  }

  @Test
  void receivingFromAMissingQueueNamesIt() {
    Queue missing = Queue.existing(unique("missing"));
    assertThatThrownBy(() -> template.receive(missing, Duration.ZERO))
        .isInstanceOf(TopologyException.class)
        .hasMessageContaining(missing.name());
  }
}
