package io.warrenmq.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.warrenmq.client.ConversionException;
import io.warrenmq.client.Destination;
import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Queue;
import io.warrenmq.client.WarrenException;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.messaging.Message;
import org.springframework.messaging.MessagingException;
import org.springframework.messaging.converter.MessageConversionException;
import org.springframework.messaging.core.AbstractMessagingTemplate;
import org.springframework.messaging.support.GenericMessage;

/**
 * Spring's messaging operations, with the guarantees of a {@link MessageTemplate}: a send returns
 * once it is confirmed, and no reply is null. Thread-safe once it is set up.
 *
 * <p>A destination is {@code exchange:key}, {@code topic:tag} or the name of a queue; a receive
 * always names a queue. {@link WarrenHeaders} set properties and options. Received messages have a
 * payload of bytes. A failure is a {@link MessagingException} whose cause is the {@link
 * WarrenException}.
 */
public final class WarrenMessagingTemplate extends AbstractMessagingTemplate<String> {
  private final MessageTemplate template;
  private volatile Duration receiveTimeout = Duration.ZERO;

  /** Converts as {@code converter} does, until {@link #setMessageConverter} is called. */
  public WarrenMessagingTemplate(MessageTemplate template, MessageConverter converter) {
    this.template = template;
    setMessageConverter(new PayloadConverter(converter));
  }

  /** How long a receive waits for a message before it returns null: not at all unless set. */
  public void setReceiveTimeout(Duration timeout) {
    receiveTimeout = timeout;
  }

  @Override
  protected void doSend(String destination, Message<?> message) {
    translated(() ->
        template.send(
            Destination.parse(destination),
            toWarren(message),
            HeaderMapping.toOptions(message.getHeaders())));
  }

  @Override
  protected Message<?> doSendAndReceive(String destination, Message<?> request) {
    return toSpring(
        translated(() ->
            template.sendAndReceive(
                Destination.parse(destination),
                toWarren(request),
                HeaderMapping.toOptions(request.getHeaders()))));
  }

  @Override
  protected @Nullable Message<?> doReceive(String queue) {
    return translated(() -> template.receive(Queue.existing(queue), receiveTimeout))
        .map(WarrenMessagingTemplate::toSpring)
        .orElse(null);
  }

  /**
   * Converts before it acknowledges, so that a message that cannot be converted is parked, not
   * lost.
   */
  @Override
  public <T> @Nullable T receiveAndConvert(String queue, Class<T> type) {
    MessageTemplate converting = template.toBuilder().converter(new Receiving()).build();
    return translated(
            () -> converting.receiveAndConvert(Queue.existing(queue), receiveTimeout, type))
        .orElse(null);
  }

  @Override
  protected Message<?> doConvert(
      Object payload,
      @Nullable Map<String, Object> headers,
      org.springframework.messaging.core.@Nullable MessagePostProcessor postProcessor) {
    return translated(() -> super.doConvert(payload, headers, postProcessor));
  }

  @Override
  protected <T> T doConvert(Message<?> message, Class<T> type) {
    return translated(() -> requireNonNull(super.doConvert(message, type)));
  }

  private io.warrenmq.client.Message toWarren(Message<?> message) {
    Message<?> converted =
        message.getPayload() instanceof byte[]
            ? message
            : doConvert(message.getPayload(), message.getHeaders(), null);
    Object body = converted.getPayload();
    if (body instanceof String text) {
      body = text.getBytes(UTF_8);
    }
    if (body instanceof byte[] bytes) {
      return HeaderMapping.toMessage(bytes, converted.getHeaders());
    }
    throw new MessageConversionException(
        "The template's converter must make bytes or text, not " + body.getClass().getName());
  }

  private static Message<byte[]> toSpring(io.warrenmq.client.Message message) {
    return new GenericMessage<>(message.body(), HeaderMapping.toMap(message));
  }

  private static <T> T translated(Supplier<T> call) {
    try {
      return call.get();
    } catch (ConversionException e) {
      throw new MessageConversionException(String.valueOf(e.getMessage()), e);
    } catch (WarrenException e) {
      throw new MessagingException(e.getMessage(), e);
    }
  }

  /** This template's conversion, for the client to call. */
  private final class Receiving implements MessageConverter {
    @Override
    public io.warrenmq.client.Message toMessage(Object payload) {
      return toWarren(new GenericMessage<>(payload));
    }

    @Override
    public Object fromMessage(io.warrenmq.client.Message message, Type type) {
      return doConvert(toSpring(message), (Class<?>) type);
    }
  }
}
