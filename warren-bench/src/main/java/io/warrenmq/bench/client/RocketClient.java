package io.warrenmq.bench.client;

import java.util.function.Consumer;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerConcurrently;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.SendCallback;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.client.producer.SendStatus;
import org.apache.rocketmq.spring.core.RocketMQTemplate;
import org.apache.rocketmq.spring.support.RocketMQMessageConverter;
import org.jspecify.annotations.Nullable;

/**
 * {@code RocketMQTemplate}, and the push consumer that its listeners stand on, with their defaults.
 */
final class RocketClient implements Client {
  private final RocketMQTemplate template = new RocketMQTemplate();
  private final DefaultMQPushConsumer consumer;
  private final String name;

  RocketClient(String nameServer, String name) throws Exception {
    this.name = name;
    DefaultMQProducer producer = new DefaultMQProducer("bench");
    producer.setNamesrvAddr(nameServer);
    template.setProducer(producer);
    template.setMessageConverter(new RocketMQMessageConverter().getMessageConverter());
    template.afterPropertiesSet();
    consumer = new DefaultMQPushConsumer(name);
    consumer.setNamesrvAddr(nameServer);
    // A new consumer can wait for its next heartbeat before it gets anything.
    consumer.setHeartbeatBrokerInterval(1000);
  }

  @Override
  public void send(Object payload) {
    check(template.syncSend(name + ":" + KEY, payload));
  }

  @Override
  public void sendAsync(Object payload, Consumer<@Nullable Throwable> done) {
    template.asyncSend(
        name + ":" + KEY,
        payload,
        new SendCallback() {
          @Override
          public void onSuccess(SendResult result) {
            check(result);
            done.accept(null);
          }

          @Override
          public void onException(Throwable failure) {
            done.accept(failure);
          }
        });
  }

  private static void check(SendResult result) {
    if (result.getSendStatus() != SendStatus.SEND_OK) {
      throw new IllegalStateException(result.toString());
    }
  }

  @Override
  public void listen(Consumer<Object> handler) throws Exception {
    consumer.subscribe(name, KEY);
    consumer.registerMessageListener(
        (MessageListenerConcurrently)
            (messages, _) -> {
              messages.forEach(message -> handler.accept(message.getBody()));
              return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
            });
    consumer.start();
  }

  @Override
  public void close() {
    consumer.shutdown();
    template.destroy();
  }
}
