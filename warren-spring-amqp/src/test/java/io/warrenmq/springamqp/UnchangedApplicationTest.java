package io.warrenmq.springamqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.broker.Broker;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

class UnchangedApplicationTest {

  @Configuration
  @EnableAutoConfiguration
  static class Shop {
    @Bean
    Queue orders() {
      return new Queue("orders");
    }

    @Bean
    Queue quotes() {
      return new Queue("quotes");
    }

    @RabbitListener(queues = "quotes")
    String quote(String item) {
      return item + " costs 5";
    }
  }

  @Configuration
  static class OwnFactory {
    @Bean
    CachingConnectionFactory connectionFactory() {
      return new CachingConnectionFactory(URI.create("amqp://shop:secret@127.0.0.1:1/shop"));
    }
  }

  @Test
  void onePropertyRunsItOnADurableBroker(@TempDir Path data) {
    try (var context =
        new SpringApplicationBuilder(Shop.class).run("--warren-amqp.embedded=" + data)) {
      RabbitTemplate template = context.getBean(RabbitTemplate.class);
      template.convertAndSend("orders", template.convertSendAndReceive("quotes", "tea"));
    }
    try (var context =
        new SpringApplicationBuilder(Shop.class).run("--warren-amqp.embedded=" + data)) {
      assertThat(context.getBean(RabbitTemplate.class).receiveAndConvert("orders"))
          .isEqualTo("tea costs 5");
    }
  }

  @Test
  void aConnectionFactoryOfItsOwnIsRedirectedToo() {
    try (var context =
        new SpringApplicationBuilder(Shop.class, OwnFactory.class)
            .run("--warren-amqp.embedded=temp")) {
      assertThat(context.getBean(RabbitTemplate.class).convertSendAndReceive("quotes", "tea"))
          .isEqualTo("tea costs 5");
      assertThat(context.getBean(Broker.class).management().virtualHost("shop").queue("quotes"))
          .isPresent();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"unrelated=1", "warren-amqp.embedded=false", "warren-amqp.embedded=temp"})
  void itStaysOnItsRealBrokerUnlessAskedWithTheSamePrecedence(String packagedDefault) {
    try (Broker real = Broker.builder().start();
        var context =
            new SpringApplicationBuilder(Shop.class)
                .properties(packagedDefault)
                .run("--spring.rabbitmq.addresses=amqp://" + real.uri().getAuthority())) {
      assertThat(context.getBeansOfType(Broker.class)).isEmpty();
      assertThat(real.management().virtualHost("/").queue("quotes")).isPresent();
    }
  }

  @Test
  void askedItLeavesARealBrokerAlone() {
    try (Broker real = Broker.builder().start();
        var context =
            new SpringApplicationBuilder(Shop.class)
                .properties("spring.rabbitmq.addresses=amqp://" + real.uri().getAuthority())
                .run("--warren-amqp.embedded=temp")) {
      assertThat(context.getBean(Broker.class).management().virtualHost("/").queue("quotes"))
          .isPresent();
      assertThat(real.management().virtualHost("/").queues()).isEmpty();
    }
  }

  @Test
  void trueIsNoDirectory() {
    assertThatThrownBy(
            () -> new SpringApplicationBuilder(Shop.class).run("--warren-amqp.embedded=true"))
        .rootCause()
        .hasMessageContaining("takes a directory");
  }
}
