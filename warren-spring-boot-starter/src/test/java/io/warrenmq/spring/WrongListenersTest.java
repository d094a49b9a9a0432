package io.warrenmq.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Acknowledgment;
import io.warrenmq.client.Message;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.scheduling.annotation.Async;
import org.springframework.validation.annotation.Validated;

@SuppressWarnings({"UnusedMethod", "UnusedVariable", "EffectivelyPrivate"}) // Found by reflection.
class WrongListenersTest {

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of(
            "two payload parameters",
            new Object() {
              @WarrenListener("q")
              public void wrong(String one, String two) {}
            }),
        Arguments.of(
            "neither a queue nor an exchange",
            new Object() {
              @WarrenListener
              public void wrong(String text) {}
            }),
        Arguments.of(
            "needs keys",
            new Object() {
              @WarrenListener(queues = "q", exchange = "x")
              public void wrong(String text) {}
            }),
        Arguments.of(
            "one parameter, a List",
            new Object() {
              @WarrenListener(queues = "q", batchSize = "5")
              public void wrong(String text) {}
            }),
        Arguments.of(
            "needs a batchSize",
            new Object() {
              @WarrenListener("q")
              public void wrong(List<Message> batch) {}
            }),
        Arguments.of(
            "concurrency is '3-10'",
            new Object() {
              @WarrenListener(queues = "q", concurrency = "3-10")
              public void wrong(String text) {}
            }),
        Arguments.of(
            "placeholder 'missing'",
            new Object() {
              @WarrenListener("${missing}")
              public void wrong(String text) {}
            }),
        Arguments.of(
            "type T is not known",
            new Object() {
              @WarrenListener("q")
              public <T> void wrong(T payload) {}
            }),
        Arguments.of(
            "acknowledged before it is handled",
            new Object() {
              @Async
              @WarrenListener("q")
              public void wrong(String text) {}
            }),
        Arguments.of(
            "cannot wait for a Future",
            new Object() {
              @WarrenListener("q")
              public Future<String> wrong(String text) {
                return CompletableFuture.completedFuture(text);
              }
            }),
        Arguments.of(
            "must return void",
            new Object() {
              @WarrenListener("q")
              public String wrong(String text, Acknowledgment ack) {
                return text;
              }
            }),
        Arguments.of(
            "does not validate",
            new Object() {
              @WarrenListener("q")
              public void wrong(@Validated String text) {}
            }),
        Arguments.of(
            "amqp_deliveryTag",
            new Object() {
              @WarrenListener("q")
              public void wrong(@Header("amqp_deliveryTag") long tag) {}
            }),
        Arguments.of(
            "com.rabbitmq.client.Channel",
            new Object() {
              @WarrenListener("q")
              public void wrong(com.rabbitmq.client.Channel channel) {}
            }));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("mistakes")
  void aMistakeFailsTheStartAndNamesTheMethod(String reason, Object bean) {
    Contexts.with()
        .withBean("listener", Object.class, () -> bean)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContainingAll(bean.getClass().getName() + ".wrong(", reason));
  }
}
