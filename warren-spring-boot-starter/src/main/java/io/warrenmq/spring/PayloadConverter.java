package io.warrenmq.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.client.ConversionException;
import io.warrenmq.client.MessageConverter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.messaging.Message;
import org.springframework.messaging.MessageHeaders;
import org.springframework.messaging.converter.SmartMessageConverter;
import org.springframework.messaging.core.AbstractMessageSendingTemplate;
import org.springframework.messaging.support.GenericMessage;
import org.springframework.util.Assert;
import org.springframework.util.MimeType;

/** Warren's converter in the shape of spring-messaging's: its messages have a body of bytes. */
record PayloadConverter(MessageConverter converter) implements SmartMessageConverter {

  @Override
  public Message<byte[]> toMessage(Object payload, @Nullable MessageHeaders headers) {
    return toMessage(payload, headers, null);
  }

  @Override
  public Message<byte[]> toMessage(
      Object payload, @Nullable MessageHeaders headers, @Nullable Object hint) {
    io.warrenmq.client.Message converted = convert(payload, hint);
    Map<String, Object> merged = HeaderMapping.toMap(converted);
    if (headers != null) {
      merged.putAll(headers);
      // The headers of a forwarded message describe its old body.
      if (!(payload instanceof byte[])) {
        merged.compute(WarrenHeaders.CONTENT_ENCODING, (_, _) -> converted.contentEncoding());
        merged.compute(
            MessageHeaders.CONTENT_TYPE,
            (_, old) ->
                payload instanceof String && old != null ? inUtf8(old) : converted.contentType());
      }
    }
    return new GenericMessage<>(converted.body(), merged);
  }

  /** The message to send for one of Spring's, whose payload is not yet converted. */
  io.warrenmq.client.Message toWarren(Message<?> message) {
    MessageHeaders headers = message.getHeaders();
    Message<byte[]> converted =
        toMessage(
            message.getPayload(),
            headers,
            headers.get(AbstractMessageSendingTemplate.CONVERSION_HINT_HEADER));
    return HeaderMapping.toMessage(converted.getPayload(), converted.getHeaders());
  }

  @Override
  public Object fromMessage(Message<?> message, Class<?> type) {
    return converter.fromMessage(
        HeaderMapping.toMessage((byte[]) message.getPayload(), message.getHeaders()), type);
  }

  @Override
  public Object fromMessage(Message<?> message, Class<?> type, @Nullable Object hint) {
    Assert.isNull(hint, "Warren's converter takes a conversion hint only for sending");
    return fromMessage(message, type);
  }

  private io.warrenmq.client.Message convert(Object payload, @Nullable Object hint) {
    if (hint == null) {
      return payload instanceof io.warrenmq.client.Message message
          ? message
          : converter.toMessage(payload);
    }
    if (hint instanceof Class<?> view && converter instanceof MapperConverter json) {
      return MapperConverter.json(json.write(payload, view));
    }
    throw new ConversionException(
        "The conversionHint "
            + hint
            + " cannot be honoured: the starter's own converter takes the class of a JSON view. For other hints, give the template a SmartMessageConverter",
        null);
  }

  private static String inUtf8(Object contentType) {
    MimeType type = MimeType.valueOf(contentType.toString());
    return (type.getCharset() == null ? type : new MimeType(type, UTF_8)).toString();
  }
}
