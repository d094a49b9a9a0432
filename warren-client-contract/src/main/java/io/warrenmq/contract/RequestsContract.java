package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.ReplyTimeoutException;
import io.warrenmq.client.ResponderException;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.TypeRef;
import io.warrenmq.client.UnroutableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Requests and replies. */
public abstract class RequestsContract extends Contract {
  protected RequestsContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void concurrentCallersEachGetTheirOwnReply() {
    Queue queue = declaredQueue();
    warren.listener(Order.class, queue).concurrency(4).reply(order -> new Order(-order.id()));

    inParallel(
        8,
        thread ->
            IntStream.range(thread * 25, thread * 25 + 25)
                .forEach(i ->
                    assertThat(
                            template.convertSendAndReceive(
                                queue.destination(), new Order(i), Order.class))
                        .isEqualTo(new Order(-i))));
  }

  @Test
  void repliesMayBeGenericRawOrLater() {
    Queue queue = declaredQueue();
    warren
        .listener(Order.class, queue)
        .reply(
            order -> CompletableFuture.supplyAsync(() -> List.of(order)).minimalCompletionStage());

    assertThat(
            template
                .convertSendAndReceiveAsync(
                    queue.destination(), new Order(1), new TypeRef<List<Order>>() {}, OPTIONS)
                .join())
        .containsExactly(new Order(1));
    Message reply =
        template.sendAndReceive(
            queue.destination(), text("{\"id\":2}").toBuilder().correlationId("mine").build());
    assertThat(reply.text()).isEqualTo("[{\"id\":2}]");
    assertThat(reply.correlationId()).isEqualTo("mine");
  }

  @Test
  void aTimeoutNoRouteAndARespondersExceptionAreToldApart() {
    Queue unheard = declaredQueue();
    Queue failing = declaredQueue();
    warren
        .listener(Order.class, failing)
        .reply(_ -> {
          throw new IllegalStateException("out of stock");
        });

    assertThatThrownBy(() ->
            template.sendAndReceive(
                unheard.destination(), text("x"), OPTIONS.timeout(Duration.ofSeconds(2))))
        .isInstanceOf(ReplyTimeoutException.class);
    assertThatThrownBy(
            () -> template.sendAndReceive(routeTo(unheard, "bound").key("unbound"), text("x")))
        .isInstanceOf(UnroutableException.class);
    assertThatThrownBy(
            () -> template.convertSendAndReceive(failing.destination(), new Order(1), Order.class))
        .isInstanceOf(ResponderException.class)
        .hasMessageContaining("out of stock");
    assertThatThrownBy(() -> template.sendAndReceive(failing.destination(), text("not JSON")))
        .isInstanceOf(ResponderException.class)
        .hasMessageContaining("ConversionException");
    assertThat(awaitParked(failing, 2)).allMatch(parked -> parked.attempts() == 1);
  }

  @Test
  void aLateReplyNeverReachesAnotherCallerEvenWithTheSameCorrelationId()
      throws InterruptedException {
    Queue queue = declaredQueue();
    BlockingQueue<CompletableFuture<String>> replies = new LinkedBlockingQueue<>();
    warren
        .listener(String.class, queue)
        .reply(_ -> {
          CompletableFuture<String> reply = new CompletableFuture<>();
          replies.add(reply);
          return reply.minimalCompletionStage();
        });
    SendOptions sameId = OPTIONS.properties(p -> p.correlationId("same"));

    CompletableFuture<Message> first =
        template.sendAndReceiveAsync(
            queue.destination(), text("first"), sameId.timeout(Duration.ofSeconds(2)));
    CompletableFuture<String> late = take(replies);
    assertThat(failureOf(first)).isInstanceOf(ReplyTimeoutException.class);
    CompletableFuture<Message> second =
        template.sendAndReceiveAsync(queue.destination(), text("second"), sameId);
    CompletableFuture<String> timely = take(replies);
    late.complete("for the first");
    timely.complete("for the second");

    assertThat(second.join().text()).isEqualTo("for the second");
  }

  @Test
  void aResultWithoutAReplyAddressGoesToTheListenersDestinationOrIsParked() {
    Queue routed = declaredQueue();
    Queue unrouted = declaredQueue();
    Queue results = declaredQueue();
    warren.listener(String.class, routed).replyTo(results.destination()).reply(text -> text + "!");
    warren.listener(String.class, unrouted).reply(text -> text + "!");

    template.convertAndSend(routed.destination(), "a");
    template.convertAndSend(unrouted.destination(), "b");

    assertThat(next(results).text()).isEqualTo("a!");
    assertThat(awaitParked(unrouted, 1).getFirst().reason()).contains("no replyTo");
  }
}
