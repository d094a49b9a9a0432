package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.ConnectionFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.core.AnonymousQueue;
import org.springframework.amqp.core.Binding;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.DirectRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitAdmin;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** An ordinary Spring AMQP application that knows nothing of Warren. */
class SpringAmqpTest extends OnBothBrokers {
  private AnnotationConfigApplicationContext context;
  private RabbitTemplate template;
  private Shop shop;

  @BeforeEach
  void startApplication() {
    context = new AnnotationConfigApplicationContext();
    context.registerBean(ConnectionFactory.class, () -> factory);
    context.register(Shop.class);
    context.refresh();
    template = context.getBean(RabbitTemplate.class);
    shop = context.getBean(Shop.class);
  }

  @AfterEach
  void stopApplication() {
    if (context != null) {
      context.close();
    }
  }

  @Test
  void theAdminDeclaresTheBeansAndAListenerGetsAConfirmedMessage() throws Exception {
    CorrelationData sent = new CorrelationData();
    template.convertAndSend("orders", "order.created", "42", sent);
    assertThat(sent.getFuture().get().ack()).isTrue();
    assertThat(sent.getReturned()).isNull();
    await().until(() -> shop.mailed.equals(List.of("42")));
    assertThat(
            context
                .getBean(RabbitAdmin.class)
                .getQueueInfo(context.getBean(AnonymousQueue.class).getName()))
        .isNotNull();
  }

  @Test
  void aMessageThatReachesNoQueueIsReturnedOrRefused() throws Exception {
    CorrelationData unroutable = new CorrelationData();
    template.convertAndSend("orders", "other", "42", unroutable);
    assertThat(unroutable.getFuture().get().ack()).isTrue();
    assertThat(unroutable.getReturned().getReplyText()).isEqualTo("NO_ROUTE");

    CorrelationData misaddressed = new CorrelationData();
    template.convertAndSend("missing", "", "42", misaddressed);
    // Its reason depends on whether Spring closes the channel before the broker does.
    assertThat(misaddressed.getFuture().get().ack()).isFalse();
  }

  @Test
  void theDirectContainerAnswersRequestsByDirectReplyAndByTemporaryQueue() {
    assertThat(template.convertSendAndReceive("quotes", "tea")).isEqualTo("tea costs 3");
    RabbitTemplate temporary = new RabbitTemplate(template.getConnectionFactory());
    temporary.setUseTemporaryReplyQueues(true);
    temporary.setReplyTimeout(PATIENCE.toMillis());
    assertThat(temporary.convertSendAndReceive("quotes", "coffee")).isEqualTo("coffee costs 6");
  }

  @Test
  void aRejectedMessageIsDeadLetteredWithAHistoryThatSpringReads() {
    template.convertAndSend("orders", "order.created", "poison");
    assertThat(
            template.receive("dead", PATIENCE.toMillis()).getMessageProperties().getXDeathHeader())
        .singleElement()
        .satisfies(death -> assertThat(death.get("reason")).isEqualTo("rejected"));
  }

  @Test
  void aTransactedListenerRollsBackWhatItSentAndGetsTheMessageAgain() throws Exception {
    declare("in");
    declare("out");
    CachingConnectionFactory connections = new CachingConnectionFactory(factory);
    RabbitTemplate transacted = new RabbitTemplate(connections);
    transacted.setChannelTransacted(true);
    SimpleMessageListenerContainer container = new SimpleMessageListenerContainer(connections);
    container.setQueueNames("in");
    container.setChannelTransacted(true);
    container.setReceiveTimeout(50);
    container.setMessageListener(message -> {
      boolean again = message.getMessageProperties().isRedelivered();
      transacted.convertAndSend("out", again ? "second attempt" : "first attempt");
      if (!again) {
        throw new IllegalStateException("The first attempt fails");
      }
    });
    container.start();
    try {
      transacted.convertAndSend("in", "work");
      assertThat(body(get("out"))).isEqualTo("second attempt");
    } finally {
      container.stop();
      connections.destroy();
    }
    assertThat(drain("in")).isEmpty();
    assertThat(drain("out")).isEmpty();
  }

  @Configuration(proxyBeanMethods = false)
  @EnableRabbit
  static class Shop {
    final List<String> mailed = new CopyOnWriteArrayList<>();

    @RabbitListener(queues = "mail", containerFactory = "simple")
    void mail(String order) {
      if (order.equals("poison")) {
        throw new AmqpRejectAndDontRequeueException("Cannot mail this");
      }
      mailed.add(order);
    }

    @RabbitListener(queues = "quotes", containerFactory = "direct")
    String quote(String item) {
      return item + " costs " + item.length();
    }

    @Bean
    CachingConnectionFactory connections(ConnectionFactory factory) {
      CachingConnectionFactory connections = new CachingConnectionFactory(factory);
      connections.setPublisherConfirmType(CachingConnectionFactory.ConfirmType.CORRELATED);
      connections.setPublisherReturns(true);
      return connections;
    }

    @Bean
    RabbitAdmin admin(CachingConnectionFactory connections) {
      return new RabbitAdmin(connections);
    }

    @Bean
    RabbitTemplate template(CachingConnectionFactory connections) {
      RabbitTemplate template = new RabbitTemplate(connections);
      template.setMandatory(true);
      template.setReplyTimeout(PATIENCE.toMillis());
      return template;
    }

    @Bean
    SimpleRabbitListenerContainerFactory simple(CachingConnectionFactory connections) {
      SimpleRabbitListenerContainerFactory containers = new SimpleRabbitListenerContainerFactory();
      containers.setConnectionFactory(connections);
      containers.setReceiveTimeout(50L);
      return containers;
    }

    @Bean
    DirectRabbitListenerContainerFactory direct(CachingConnectionFactory connections) {
      DirectRabbitListenerContainerFactory containers = new DirectRabbitListenerContainerFactory();
      containers.setConnectionFactory(connections);
      return containers;
    }

    @Bean
    TopicExchange orders() {
      return new TopicExchange("orders");
    }

    @Bean
    Queue mailQueue() {
      return QueueBuilder.durable("mail")
          .quorum()
          .deadLetterExchange("")
          .deadLetterRoutingKey("dead")
          .build();
    }

    @Bean
    Queue quotes() {
      return QueueBuilder.durable("quotes").lazy().build();
    }

    @Bean
    Queue dead() {
      return new Queue("dead");
    }

    @Bean
    AnonymousQueue anonymous() {
      return new AnonymousQueue();
    }

    @Bean
    Binding mailBinding(Queue mailQueue, TopicExchange orders) {
      return BindingBuilder.bind(mailQueue).to(orders).with("order.*");
    }
  }
}
