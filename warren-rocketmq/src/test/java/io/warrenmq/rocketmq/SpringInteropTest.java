package io.warrenmq.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.peers.rocketmq.RocketMq;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.spring.annotation.RocketMQMessageListener;
import org.apache.rocketmq.spring.core.RocketMQListener;
import org.apache.rocketmq.spring.core.RocketMQReplyListener;
import org.apache.rocketmq.spring.core.RocketMQTemplate;
import org.apache.rocketmq.spring.support.DefaultRocketMQListenerContainer;
import org.apache.rocketmq.spring.support.RocketMQMessageConverter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.messaging.support.MessageBuilder;

/** With rocketmq-spring at the other end. */
class SpringInteropTest extends OnRocketMq {
  private final RocketMQTemplate spring = new RocketMQTemplate();
  private final Exchange topic = Exchange.topic(unique("orders"));

  @BeforeEach
  void start() throws Exception {
    admin.declare(topic);
    DefaultMQProducer producer = new DefaultMQProducer(unique("producer"));
    producer.setNamesrvAddr(RocketMq.shared().nameServer());
    producer.setInstanceName(unique("instance"));
    producer.setHeartbeatBrokerInterval(500);
    spring.setProducer(producer);
    spring.setMessageConverter(new RocketMQMessageConverter().getMessageConverter());
    spring.afterPropertiesSet();
    closedAfterwards(() -> inBackground(spring::destroy));
  }

  @Test
  void springsMessagesAndRequestsReachWarren() {
    Queue events = Queue.durable(unique("events"));
    Queue questions = Queue.durable(unique("questions"));
    admin.declare(Binding.of(events, Exchange.existing(topic.name()), "paid || sent"));
    warren
        .listener(Order.class, questions)
        .declare(Binding.of(questions, topic, "ask"))
        .reply(order -> new Order(-order.id()));
    String compressed = "ü".repeat(10_000);

    spring.syncSend(
        topic.name() + ":paid",
        MessageBuilder.withPayload(new Order(1)).setHeader("tenant", "a").build());
    Message message = next(events);
    spring.syncSend(topic.name() + ":sent", compressed);

    assertThat(message.text()).isEqualTo("{\"id\":1}");
    assertThat(message.headers()).containsEntry("tenant", "a");
    assertThat(template.receiveAndConvert(events, PATIENCE, String.class)).contains(compressed);
    assertThat(
            spring.<Order>sendAndReceive(
                topic.name() + ":ask", new Order(2), Order.class, PATIENCE.toMillis()))
        .isEqualTo(new Order(-2));
  }

  @RocketMQMessageListener(topic = "", consumerGroup = "", selectorExpression = "ask")
  static class Negator implements RocketMQReplyListener<Order, Order> {
    @Override
    public Order onMessage(Order order) {
      return new Order(-order.id());
    }
  }

  @RocketMQMessageListener(topic = "", consumerGroup = "", selectorExpression = "paid")
  record Collector(BlockingQueue<Order> heard) implements RocketMQListener<Order> {
    @Override
    public void onMessage(Order order) {
      heard.add(order);
    }
  }

  @Test
  void warrensMessagesAndRequestsReachSpring() throws Exception {
    Collector collector = new Collector(new LinkedBlockingQueue<>());
    listen(Collector.class, container -> container.setRocketMQListener(collector));
    listen(Negator.class, container -> container.setRocketMQReplyListener(new Negator()));

    template.convertAndSend(topic.key("paid"), new Order(1));

    assertThat(take(collector.heard())).isEqualTo(new Order(1));
    assertThat(template.convertSendAndReceive(topic.key("ask"), new Order(2), Order.class))
        .isEqualTo(new Order(-2));
  }

  private void listen(Class<?> type, Consumer<DefaultRocketMQListenerContainer> listener)
      throws Exception {
    DefaultRocketMQListenerContainer container = new DefaultRocketMQListenerContainer();
    GenericApplicationContext context = new GenericApplicationContext();
    context
        .getEnvironment()
        .getPropertySources()
        .addFirst(
            new MapPropertySource(
                "test", Map.of("rocketmq.name-server", RocketMq.shared().nameServer())));
    container.setName("container");
    context.refresh();
    context.getBeanFactory().registerSingleton("container", container);
    container.setApplicationContext(context);
    container.setRocketMQMessageListener(type.getAnnotation(RocketMQMessageListener.class));
    container.setNameServer(RocketMq.shared().nameServer());
    container.setTopic(topic.name());
    container.setConsumerGroup(unique("group"));
    container.setMessageConverter(spring.getMessageConverter());
    listener.accept(container);
    container.afterPropertiesSet();
    container.getConsumer().setInstanceName(unique("instance"));
    container.getConsumer().setHeartbeatBrokerInterval(500);
    container.getConsumer().setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
    container.start();
    closedAfterwards(() -> inBackground(container::destroy));
  }

  /** RocketMQ's clients take seconds to stop. */
  private static void inBackground(Runnable stop) {
    new Thread(stop).start();
  }
}
