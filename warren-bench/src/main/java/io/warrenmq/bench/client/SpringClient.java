package io.warrenmq.bench.client;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.amqp.support.converter.MessageConverter;
import org.springframework.amqp.support.converter.SimpleMessageConverter;

/** Spring AMQP with correlated confirms, returns and a channel for each send in flight. */
final class SpringClient implements Client {
  private static final long PATIENCE_MILLIS = 30_000;

  private final CachingConnectionFactory factory;
  private final RabbitTemplate template;
  private final MessageConverter converter;
  private final AbstractMessageListenerContainer container;
  private final String name;

  SpringClient(String uri, String name, Payload payload, boolean directContainer) {
    this.name = name;
    factory = new CachingConnectionFactory(URI.create(uri));
    factory.setPublisherConfirmType(CachingConnectionFactory.ConfirmType.CORRELATED);
    factory.setPublisherReturns(true);
    factory.setChannelCacheSize(Trial.WINDOW + 200);
    converter =
        payload.json()
            ? new JacksonJsonMessageConverter(Payload.class.getPackageName())
            : new SimpleMessageConverter();
    template = new RabbitTemplate(factory);
    template.setMandatory(true);
    template.setMessageConverter(converter);
    template.setUsePublisherConnection(true);
    template.setReplyTimeout(PATIENCE_MILLIS);
    container =
        directContainer
            ? new DirectMessageListenerContainer(factory)
            : new SimpleMessageListenerContainer(factory);
    container.setQueueNames(name);
  }

  @Override
  public void send(Object payload) throws Exception {
    if (!start(payload).getFuture().get().ack()) {
      throw new IllegalStateException("refused");
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback deals with both outcomes.
  public void sendAsync(Object payload, Consumer<@Nullable Throwable> done) {
    start(payload)
        .getFuture()
        .whenComplete((confirm, failure) ->
            done.accept(
                failure != null || confirm.ack()
                    ? failure
                    : new IllegalStateException(confirm.reason())));
  }

  private CorrelationData start(Object payload) {
    CorrelationData correlation = new CorrelationData();
    template.convertAndSend(name, KEY, payload, correlation);
    return correlation;
  }

  @Override
  public void sendAll(List<Object> payloads) {
    template.invoke(scoped -> {
      payloads.forEach(payload -> scoped.convertAndSend(name, KEY, payload));
      scoped.waitForConfirmsOrDie(PATIENCE_MILLIS);
      return true;
    });
  }

  @Override
  public void listen(Consumer<Object> handler) {
    // Without Spring's header, the converter would build a map.
    run(message -> {
      message.getMessageProperties().setInferredArgumentType(Payload.Item.class);
      handler.accept(converter.fromMessage(message));
    });
  }

  @Override
  public void echo() {
    var adapter =
        new org.springframework.amqp.rabbit.listener.adapter.MessageListenerAdapter(
            (org.springframework.amqp.rabbit.listener.adapter.ReplyingMessageListener<
                    Object, Object>)
                request -> request,
            converter);
    run(adapter);
  }

  private void run(org.springframework.amqp.core.MessageListener listener) {
    container.setMessageListener(listener);
    container.afterPropertiesSet();
    container.start();
  }

  @Override
  public Object request(Object payload) {
    return requireNonNull(template.convertSendAndReceive(name, KEY, payload));
  }

  @Override
  public void close() {
    container.destroy();
    template.stop();
    factory.destroy();
  }
}
