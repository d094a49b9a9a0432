package io.warrenmq.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warrenmq.client.CorrelationData;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.UnroutableException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code execute}, {@code invoke} and transactions. */
public abstract class ScopesContract extends Contract {
  protected ScopesContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void executeLendsANativeChannelAndInvokeKeepsOneThroughout() throws Throwable {
    using(
        Feature.NATIVE_CHANNEL,
        () -> {
          Queue queue = declaredQueue();
          Channel used =
              template.invoke(scoped -> {
                Channel first = scoped.execute(channel -> channel);
                scoped.convertAndSend(queue.destination(), "first");
                template.execute(channel -> {
                  assertThat(channel).isSameAs(first);
                  channel.basicPublish("", queue.name(), null, "native".getBytes(UTF_8));
                  return channel;
                });
                scoped.convertAndSend(queue.destination(), "last");
                return first;
              });

          assertThat(used.isOpen()).isFalse();
          assertThat(Stream.generate(() -> next(queue).text()).limit(3))
              .containsExactly("first", "native", "last");
          assertThat(template.<Long>execute(channel -> channel.messageCount(queue.name())))
              .isZero();
          try (Connection own = template.connectionFactory().newConnection()) {
            assertThat(own.isOpen()).isTrue();
          }
        });
  }

  @Test
  void nativePublishesAndSendsEachGetTheirOwnConfirmsAndRepliesOnOneChannel() throws Throwable {
    using(
        Feature.NATIVE_CHANNEL,
        () -> {
          Queue queue = declaredQueue();
          Queue full = Queue.durable(unique("full")).maxLength(1, Queue.Overflow.REFUSE);
          admin.declare(full);
          Queue echo = declaredQueue();
          warren.listener(String.class, echo).reply(request -> request);

          template.invoke(scoped -> {
            scoped.convertAndSend(full.destination(), "fills it");
            assertThat(scoped.convertSendAndReceive(echo.destination(), "before", String.class))
                .isEqualTo("before");
            CompletableFuture<?> earlier = scoped.convertAndSendAsync(queue.destination(), "first");
            scoped.execute(channel -> {
              List<Long> confirmed = new CopyOnWriteArrayList<>();
              channel.addConfirmListener((tag, _) -> confirmed.add(tag), (_, _) -> {});
              long number = channel.getNextPublishSeqNo();
              channel.basicPublish("", queue.name(), null, "native".getBytes(UTF_8));
              assertThat(channel.waitForConfirms(PATIENCE.toMillis())).isTrue();
              assertThat(confirmed).containsExactly(number);
              return channel;
            });
            assertThat(earlier).succeedsWithin(PATIENCE);
            CompletableFuture<?> refused = scoped.convertAndSendAsync(full.destination(), "more");
            assertThat(scoped.convertAndSendAsync(queue.destination(), "last"))
                .succeedsWithin(PATIENCE);
            assertThat(refused)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withCauseInstanceOf(RefusedException.class);
            assertThat(scoped.convertSendAndReceive(echo.destination(), "after", String.class))
                .isEqualTo("after");
            assertThat(scoped.waitForConfirms(PATIENCE)).isFalse();
            return true;
          });

          assertThat(Stream.generate(() -> next(queue).text()).limit(3))
              .containsExactly("first", "native", "last");
        });
  }

  @Test
  void invokeReturnsOnceAllItsSendsAreConfirmed() throws Throwable {
    using(
        Feature.SCOPES,
        () -> {
          Queue queue = declaredQueue();
          template.invoke(scoped ->
              IntStream.range(0, 1_000)
                  .mapToObj(i -> scoped.convertAndSend(queue.destination(), new Order(i)))
                  .toList());
          assertThat(depth(queue)).isEqualTo(1_000);
        });
  }

  @Test
  void aScopeInheritsNothingFromTheInvokesBeforeIt() throws Throwable {
    using(
        Feature.NATIVE_CHANNEL,
        () -> {
          Queue queue = declaredQueue();
          Function<Destination, Boolean> sendTo =
              to ->
                  template.invoke(scoped -> {
                    scoped.convertAndSend(to, "sent");
                    return true;
                  });

          for (int round = 0; round < 20; round++) {
            assertThat(sendTo.apply(queue.destination())).isTrue();
            assertThatThrownBy(() -> sendTo.apply(Destination.queue(unique("missing"))))
                .isInstanceOf(UnroutableException.class);
            assertThatThrownBy(() -> sendTo.apply(new Destination(unique("missing"), "")))
                .isInstanceOf(RefusedException.class);
            assertThat(sendTo.apply(queue.destination())).isTrue();
            // A broker refuses this on a channel in confirm mode.
            assertThat(template.execute(Channel::txSelect)).isNotNull();
            assertThat(
                    template.<Long>invoke(scoped -> {
                      scoped.convertAndSend(queue.destination(), "sent");
                      return scoped.execute(channel -> {
                        channel.basicPublish("", queue.name(), null, new byte[0]);
                        channel.waitForConfirmsOrDie(PATIENCE.toMillis());
                        return channel.getNextPublishSeqNo();
                      });
                    }))
                .isEqualTo(2);
          }

          assertThat(Stream.generate(() -> next(queue)).limit(80)).hasSize(80);
          assertThat(admin.info(queue).orElseThrow().messages()).isZero();
        });
  }

  @Test
  void invokeThrowsAFailureThatNobodySaw() throws Throwable {
    using(
        Feature.SCOPES,
        () -> {
          Exchange exchange = routeTo(declaredQueue(), "bound");
          boolean seen =
              template.invoke(scoped -> {
                scoped.convertAndSend(exchange.key("bound"), "x");
                assertThat(scoped.waitForConfirms(PATIENCE)).isTrue();
                scoped.convertAndSend(exchange.key("unbound"), "x");
                assertThatThrownBy(() -> scoped.waitForConfirmsOrDie(PATIENCE))
                    .isInstanceOf(UnroutableException.class);
                scoped.convertAndSend(exchange.key("unbound"), "x");
                return !scoped.waitForConfirms(PATIENCE);
              });

          assertThat(seen).isTrue();
          assertThatThrownBy(() ->
                  template.invoke(scoped -> scoped.convertAndSend(exchange.key("unbound"), "x")))
              .isInstanceOf(UnroutableException.class);
          assertThatThrownBy(() ->
                  template.invoke(
                      scoped -> scoped.convertAndSend(new Destination(unique("missing"), ""), "x")))
              .isInstanceOf(RefusedException.class)
              .hasMessageContaining("missing");
        });
  }

  @Test
  void invokeHandsEachOutcomeToItsCallbacksBeforeItReturns() throws Throwable {
    using(
        Feature.SCOPES,
        () -> {
          Exchange exchange = routeTo(declaredQueue(), "bound");
          List<String> acks = new CopyOnWriteArrayList<>();
          List<String> nacks = new CopyOnWriteArrayList<>();

          template.invoke(
              scoped ->
                  Stream.of("bound", "unbound")
                      .map(key ->
                          scoped.convertAndSend(
                              exchange.key(key),
                              "x",
                              OPTIONS.correlation(new CorrelationData(key))))
                      .toList(),
              (correlation, _) -> acks.add(correlation.id()),
              (correlation, _) -> nacks.add(correlation.id()));

          assertThat(acks).containsExactly("bound");
          assertThat(nacks).containsExactly("unbound");
        });
  }

  @Test
  void invokeKeepsItsChannelOpenForReplies() throws Throwable {
    using(
        Feature.SCOPES,
        () -> {
          Queue queue = declaredQueue();
          warren.listener(String.class, queue).reply(text -> text + "!");
          List<CompletableFuture<String>> replies =
              template.invoke(scoped ->
                  List.of(
                      scoped.convertSendAndReceiveAsync(queue.destination(), "x", String.class)));
          assertThat(replies.getFirst()).isCompletedWithValue("x!");
        });
  }

  @Test
  void waitingForConfirmsOutsideInvokeSaysSo() {
    assertThatThrownBy(() -> template.waitForConfirms(PATIENCE))
        .hasMessageContaining("only inside invoke");
    assertThatThrownBy(() -> template.waitForConfirmsOrDie(PATIENCE))
        .hasMessageContaining("only inside invoke");
  }

  @Test
  void aTransactionMovesAMessageOrLeavesAllAsItWas() throws Throwable {
    using(
        Feature.TRANSACTIONS,
        () -> {
          Queue from = declaredQueue();
          Queue to = declaredQueue();
          template.convertAndSend(from.destination(), "x");
          Function<MessageTemplate, SendResult> move =
              scoped -> scoped.send(to.destination(), scoped.receive(from, PATIENCE).orElseThrow());
          template.transaction(scoped -> scoped.convertAndSend(to.destination(), "committed"));

          assertThatThrownBy(() ->
                  template.transaction(
                      move.andThen(_ -> {
                        throw new IllegalStateException("undo");
                      })))
              .hasMessage("undo");
          eventually(() -> assertThat(List.of(depth(from), depth(to))).containsExactly(1L, 1L));
          template.transaction(move);
          eventually(() -> assertThat(List.of(depth(from), depth(to))).containsExactly(0L, 2L));
          assertThatThrownBy(() ->
                  template.transaction(
                      scoped -> scoped.convertAndSend(Destination.queue(unique("missing")), "x")))
              .isInstanceOf(UnroutableException.class);
        });
  }

  @Test
  void moreScopesThanChannelsTakeTurns() throws Throwable {
    using(
        Feature.SCOPES,
        () -> {
          Queue queue = declaredQueue();
          template.invoke(scoped -> scoped.convertAndSend(queue.destination(), "x"));
          inParallel(
              49, _ -> template.invoke(scoped -> scoped.convertAndSend(queue.destination(), "x")));
          assertThat(depth(queue)).isEqualTo(50);
        });
  }
}
