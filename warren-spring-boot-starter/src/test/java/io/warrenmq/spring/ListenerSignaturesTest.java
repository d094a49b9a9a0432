package io.warrenmq.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Acknowledgment;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Received;
import io.warrenmq.client.ResponderException;
import io.warrenmq.client.SendOptions;
import io.warrenmq.spring.Contexts.Order;
import io.warrenmq.spring.Contexts.Recorder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.Headers;
import org.springframework.messaging.handler.annotation.SendTo;
import org.springframework.messaging.support.MessageBuilder;

class ListenerSignaturesTest {
  private static final Order ORDER = new Order(1, "ann");

  static class Parameters extends Recorder {
    @WarrenListener(queues = "${queue}", exchange = "orders", keys = "${keys}")
    void all(
        @Header int shard,
        Order order,
        @Header(WarrenHeaders.ROUTING_KEY) String key,
        @Header Optional<String> absent,
        @Header(name = "tier", defaultValue = "free") String tier,
        @Headers Map<String, Object> headers,
        Message raw) {
      saw(
          List.of(
              shard,
              order,
              key,
              absent,
              tier,
              headers.get(WarrenHeaders.QUEUE),
              raw.contentType()));
    }

    @WarrenListener("spring")
    void spring(org.springframework.messaging.Message<List<Order>> message) {
      saw(message.getPayload());
    }

    @WarrenListener("received")
    void received(Received<Order> received) {
      saw(received.payload());
    }

    @WarrenListener("manual")
    void manual(String text, Acknowledgment acknowledgment) {
      acknowledgment.park("no " + text);
    }

    @WarrenListener(queues = "batch", batchSize = "3", batchWait = "1m")
    void batch(List<Order> orders) {
      saw(orders);
    }

    @WarrenListener(exchange = "news", exchangeType = "fanout")
    void broadcast(String text) {
      saw(text);
    }
  }

  @Test
  void parametersAreMadeFromTheMessage() {
    Contexts.with(Parameters.class)
        .withPropertyValues("queue=mail", "keys=order.created, order.paid")
        .run(context -> {
          Parameters listener = context.getBean(Parameters.class);
          context
              .getBean(MessageTemplate.class)
              .convertAndSend(
                  Destination.parse("orders:order.paid"),
                  ORDER,
                  SendOptions.defaults().header("shard", "7"));
          assertThat(listener.next())
              .isEqualTo(
                  List.of(
                      7,
                      ORDER,
                      "order.paid",
                      Optional.empty(),
                      "free",
                      "mail",
                      "application/json"));
          Contexts.send(context, "spring", List.of(ORDER));
          assertThat(listener.next()).isEqualTo(List.of(ORDER));
          Contexts.send(context, "received", ORDER);
          assertThat(listener.next()).isEqualTo(ORDER);
          IntStream.range(0, 3).forEach(_ -> Contexts.send(context, "batch", ORDER));
          assertThat(listener.next()).isEqualTo(List.of(ORDER, ORDER, ORDER));
          Contexts.send(context, "news:", "extra");
          assertThat(listener.next()).isEqualTo("extra");
          Contexts.send(context, "manual", "thanks");
          assertThat(Contexts.awaitParked(context, "manual").reason()).isEqualTo("no thanks");

          Contexts.send(context, "mail", ORDER);
          ParkedMessage withoutHeader = Contexts.awaitParked(context, "mail");
          assertThat(withoutHeader.reason()).contains("no header 'shard'");
          assertThat(withoutHeader.attempts()).isOne();
        });
  }

  abstract static class Generic<T> extends Recorder {
    @WarrenListener("nested")
    void nested(Map<String, List<T>> payload) {
      saw(payload);
    }

    @WarrenListener("array")
    void array(T[] payload) {
      saw(List.of(payload));
    }

    @WarrenListener("bounded")
    void bounded(List<? extends T> payload) {
      saw(payload);
    }
  }

  static class Inheriting extends Generic<Order> {}

  interface Api<T> {
    @WarrenListener("api")
    String answer(T payload, @Header(WarrenHeaders.ATTEMPT) int attempt);
  }

  static class Implementation implements Api<Order> {
    @Override
    public String answer(Order payload, int attempt) {
      return payload.customer() + attempt;
    }
  }

  @Test
  void inheritedGenericsAreResolved() {
    Contexts.with(Inheriting.class)
        .run(context -> {
          Contexts.send(context, "nested", Map.of("a", List.of(ORDER)));
          assertThat(context.getBean(Inheriting.class).next())
              .isEqualTo(Map.of("a", List.of(ORDER)));
          for (String queue : List.of("array", "bounded")) {
            Contexts.send(context, queue, List.of(ORDER));
            assertThat(context.getBean(Inheriting.class).next()).isEqualTo(List.of(ORDER));
          }
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void callsGoThroughAProxyOfEitherKind(boolean subclass) {
    ProxyFactory factory = new ProxyFactory(new Implementation());
    factory.setProxyTargetClass(subclass);
    factory.addAdvice(
        (MethodInterceptor)
            call ->
                call.getMethod().getName().equals("answer")
                    ? "advised " + call.proceed()
                    : call.proceed());
    Contexts.with()
        .withBean("api", Api.class, () -> (Api<?>) factory.getProxy())
        .run(context ->
            assertThat(
                    context
                        .getBean(MessageTemplate.class)
                        .convertSendAndReceive(Destination.queue("api"), ORDER, String.class))
                .isEqualTo("advised ann1"));
  }

  static class Responders {
    @Bean
    Queue results() {
      return Queue.durable("results");
    }

    @WarrenListener("later")
    CompletableFuture<org.springframework.messaging.Message<Order>> later(Order order) {
      return CompletableFuture.supplyAsync(
          () -> MessageBuilder.withPayload(order).setHeader("by", "future").build());
    }

    @WarrenListener("forward")
    @SendTo("results")
    Optional<String> forward(String text) {
      return Optional.of(text + "!");
    }

    @WarrenListener("broken")
    String broken(String text) throws IOException {
      throw new IOException("no " + text);
    }
  }

  @Test
  void aResultOrAFutureIsTheReply() {
    Contexts.with(Responders.class)
        .run(context -> {
          MessageTemplate template = context.getBean(MessageTemplate.class);
          Message reply =
              template.convertSendAndReceive(Destination.queue("later"), ORDER, Message.class);
          assertThat(reply.headers()).containsExactly(Map.entry("by", "future"));
          assertThat(reply.text()).contains("\"ann\"");
          Contexts.send(context, "forward", "go");
          assertThat(
                  template.receiveAndConvert(
                      Queue.existing("results"), Contexts.PATIENCE, String.class))
              .contains("go!");
          assertThatThrownBy(() ->
                  template.convertSendAndReceive(Destination.queue("broken"), "luck", String.class))
              .isInstanceOf(ResponderException.class)
              .hasMessageContaining("IOException: no luck");
        });
  }
}
