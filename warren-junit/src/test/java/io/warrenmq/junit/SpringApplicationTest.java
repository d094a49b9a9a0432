package io.warrenmq.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.broker.Broker;
import io.warrenmq.client.Destination;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.spring.WarrenListener;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The application is configured for another broker, on a port where nothing listens. */
@WarrenTest
@SpringBootTest(
    properties = {
      "spring.rabbitmq.addresses=amqps://127.0.0.1:1",
      "spring.rabbitmq.virtual-host=shop",
      "warren.uri=amqp://127.0.0.1:1",
      "warren.username=shop",
      "warren.password=secret",
      "warren-amqp.embedded=temp"
    })
class SpringApplicationTest {
  @Autowired RabbitTemplate rabbit;
  @Autowired MessageTemplate warren;

  @Configuration
  @EnableAutoConfiguration
  static class Shop {
    @Bean
    org.springframework.amqp.core.Queue outbox() {
      return new org.springframework.amqp.core.Queue("outbox");
    }

    @RabbitListener(queuesToDeclare = @org.springframework.amqp.rabbit.annotation.Queue("shout"))
    String shout(String text) {
      return text + "!";
    }

    @WarrenListener("ask")
    String ask(String text) {
      return text + "?";
    }
  }

  @Test
  void springAmqpRunsOnTheTestsBroker(TestBroker broker) {
    rabbit.convertAndSend("outbox", rabbit.convertSendAndReceive("shout", "hello"));
    assertThat(broker.awaitMessages("outbox", 1).getFirst().text()).isEqualTo("hello!");
  }

  @Nested
  class Inner {
    @Test
    void theStarterRunsOnItToo(
        TestBroker broker, @Autowired TestBroker bean, ApplicationContext context) {
      assertThat(warren.convertSendAndReceive(Destination.queue("ask"), "well", String.class))
          .isEqualTo("well?");
      broker.awaitEmpty("ask");
      assertThat(bean).isSameAs(broker);
      assertThat(context.getBeansOfType(Broker.class)).isEmpty();
    }
  }

  @Test
  void theAnnotationIsRefusedOnAMethodOfASpringTest() {
    assertThatThrownBy(
            () -> new SpringSupport().createContextCustomizer(ParallelTest.class, List.of()))
        .hasMessageContaining("belongs on the class");
  }
}
