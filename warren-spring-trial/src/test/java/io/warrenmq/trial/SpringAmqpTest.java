package io.warrenmq.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.junit.TestBroker;
import io.warrenmq.junit.WarrenTest;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.messaging.handler.annotation.SendTo;

@WarrenTest
@SpringBootTest
class SpringAmqpTest {
  @Autowired RabbitTemplate rabbit;

  @Test
  void anOrderGetsAReceipt(TestBroker broker) {
    rabbit.convertAndSend("orders", "tea");
    assertThat(broker.awaitMessages("receipts", 1).getFirst().text()).isEqualTo("Paid: tea");
  }

  /** An application that knows nothing of Warren. */
  @Configuration
  @EnableAutoConfiguration(excludeName = "io.warrenmq.spring.WarrenAutoConfiguration")
  static class Till {
    @Bean
    Queue orders() {
      return new Queue("orders");
    }

    @Bean
    Queue receipts() {
      return new Queue("receipts");
    }

    @RabbitListener(queues = "orders")
    @SendTo("receipts")
    String pay(String item) {
      return "Paid: " + item;
    }
  }
}
