package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Queue;
import io.warrenmq.client.TypeRef;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.adapter.MessageListenerAdapter;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.core.ParameterizedTypeReference;

/** Messages and requests between this client and Spring AMQP with its JSON converter. */
abstract class SpringInteropContract extends Contract {
  private static final ParameterizedTypeReference<Order> ORDER =
      new ParameterizedTypeReference<>() {};

  private final CachingConnectionFactory connections =
      new CachingConnectionFactory(template.connectionFactory());
  private final JacksonJsonMessageConverter json =
      new JacksonJsonMessageConverter("io.warrenmq.contract");
  private final RabbitTemplate spring = new RabbitTemplate(connections);

  SpringInteropContract(BrokerUnderTest broker) {
    super(broker);
    closedAfterwards(connections::destroy);
    closedAfterwards(spring::stop);
    spring.setMessageConverter(json);
    spring.setReplyTimeout(PATIENCE.toMillis());
  }

  @Test
  void messagesGoBothWays() {
    Queue queue = declaredQueue();

    spring.convertAndSend(queue.name(), List.of(new Order(1)));
    assertThat(template.receiveAndConvert(queue, PATIENCE, new TypeRef<List<Order>>() {}))
        .contains(List.of(new Order(1)));
    spring.convertAndSend(queue.name(), "say \"Grüße\"");
    assertThat(template.receiveAndConvert(queue, PATIENCE, String.class)).contains("say \"Grüße\"");
    template.convertAndSend(queue.destination(), new Order(2));
    assertThat(spring.receiveAndConvert(queue.name(), PATIENCE.toMillis(), ORDER))
        .isEqualTo(new Order(2));
  }

  @Test
  void springAsksAndWarrenAnswers() {
    Queue queue = declaredQueue();
    warren.listener(Order.class, queue).reply(order -> new Order(order.id() + 1));

    assertThat(spring.convertSendAndReceiveAsType(queue.name(), new Order(1), ORDER))
        .isEqualTo(new Order(2));
  }

  @Test
  void warrenAsksAndSpringAnswers() {
    Queue queue = declaredQueue();
    DirectMessageListenerContainer container = new DirectMessageListenerContainer(connections);
    container.setQueueNames(queue.name());
    container.setMessageListener(new MessageListenerAdapter(new Doubler(), json));
    container.start();
    closedAfterwards(container::stop);

    assertThat(template.convertSendAndReceive(queue.destination(), new Order(21), Order.class))
        .isEqualTo(new Order(42));
  }

  public static final class Doubler {
    public Order handleMessage(Map<String, Integer> order) {
      return new Order(2 * order.get("id"));
    }
  }
}
