package io.warrenmq.spring;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.CorrelationData;
import io.warrenmq.client.Message;
import io.warrenmq.client.SendOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.messaging.MessageHeaders;
import org.springframework.messaging.core.AbstractMessageSendingTemplate;
import org.springframework.util.MimeType;

/**
 * Maps between Spring's one map of headers and a message's headers, properties and send options.
 */
final class HeaderMapping {
  private static final Map<String, Property<?>> PROPERTIES =
      Map.ofEntries(
          property(
              MessageHeaders.CONTENT_TYPE,
              String.class,
              Message::contentType,
              Message.Builder::contentType),
          property(
              WarrenHeaders.MESSAGE_ID,
              String.class,
              Message::messageId,
              Message.Builder::messageId),
          property(
              WarrenHeaders.CORRELATION_ID,
              String.class,
              Message::correlationId,
              Message.Builder::correlationId),
          property(
              WarrenHeaders.REPLY_TO, String.class, Message::replyTo, Message.Builder::replyTo),
          property(
              WarrenHeaders.CONTENT_ENCODING,
              String.class,
              Message::contentEncoding,
              Message.Builder::contentEncoding),
          property(WarrenHeaders.TYPE, String.class, Message::type, Message.Builder::type),
          property(WarrenHeaders.USER_ID, String.class, Message::userId, Message.Builder::userId),
          property(WarrenHeaders.APP_ID, String.class, Message::appId, Message.Builder::appId),
          property(
              WarrenHeaders.PRIORITY, Integer.class, Message::priority, Message.Builder::priority),
          property(
              WarrenHeaders.PERSISTENT,
              Boolean.class,
              Message::persistent,
              Message.Builder::persistent),
          property(
              WarrenHeaders.EXPIRATION,
              Duration.class,
              Message::expiration,
              Message.Builder::expiration),
          property(
              WarrenHeaders.TIMESTAMP,
              Instant.class,
              Message::timestamp,
              Message.Builder::timestamp));

  private static final Map<String, Function<Message.Arrival, Object>> ARRIVAL =
      Map.of(
          WarrenHeaders.QUEUE, Message.Arrival::queue,
          WarrenHeaders.EXCHANGE, arrival -> arrival.sentTo().exchange(),
          WarrenHeaders.ROUTING_KEY, arrival -> arrival.sentTo().routingKey(),
          WarrenHeaders.ATTEMPT, Message.Arrival::attempt,
          WarrenHeaders.REDELIVERED, Message.Arrival::redelivered);

  private static final Map<String, BiFunction<SendOptions, Object, SendOptions>> OPTIONS =
      Map.of(
          WarrenHeaders.DELAY, (options, value) -> options.delay(as(Duration.class, value)),
          WarrenHeaders.TIMEOUT, (options, value) -> options.timeout(as(Duration.class, value)),
          WarrenHeaders.MANDATORY, (options, value) -> options.mandatory(as(Boolean.class, value)),
          WarrenHeaders.ORDER_KEY, (options, value) -> options.orderKey(as(String.class, value)),
          WarrenHeaders.CORRELATION_DATA,
              (options, value) -> options.correlation(as(CorrelationData.class, value)));

  /** These mean something only inside one JVM. */
  private static final Set<String> LOCAL =
      Set.of(
          MessageHeaders.ID,
          MessageHeaders.TIMESTAMP,
          MessageHeaders.REPLY_CHANNEL,
          MessageHeaders.ERROR_CHANNEL,
          AbstractMessageSendingTemplate.CONVERSION_HINT_HEADER);

  private HeaderMapping() {}

  /** Reads one header, without making the whole map. */
  static Function<Message, @Nullable Object> reader(String name) {
    Property<?> property = PROPERTIES.get(name);
    if (property != null) {
      return property.getter()::apply;
    }
    Function<Message.Arrival, Object> part = ARRIVAL.get(name);
    if (part != null) {
      return message -> part.apply(requireNonNull(message.arrival()));
    }
    checkPlain(name);
    return message -> message.header(name);
  }

  static Map<String, Object> toMap(Message message) {
    Map<String, Object> headers = new HashMap<>();
    message
        .headers()
        .forEach((name, value) -> {
          // Or a sender could choose the options with which its message is forwarded.
          if (!isReserved(name) && !LOCAL.contains(name)) {
            headers.put(name, value);
          }
        });
    PROPERTIES.forEach((name, property) -> {
      Object value = property.getter().apply(message);
      if (value != null) {
        headers.put(name, value);
      }
    });
    Message.Arrival arrival = message.arrival();
    if (arrival != null) {
      ARRIVAL.forEach((name, part) -> headers.put(name, part.apply(arrival)));
    }
    return headers;
  }

  static Message toMessage(byte[] body, Map<String, Object> headers) {
    Message.Builder message = Message.builder(body);
    headers.forEach((name, value) -> {
      Property<?> property = PROPERTIES.get(name);
      if (property != null) {
        property.set(message, value);
      } else if (!LOCAL.contains(name)
          && !ARRIVAL.containsKey(name)
          && !OPTIONS.containsKey(name)) {
        checkPlain(name);
        message.header(name, value);
      }
    });
    return message.build();
  }

  static SendOptions toOptions(Map<String, Object> headers) {
    SendOptions options = SendOptions.defaults();
    for (var option : OPTIONS.entrySet()) {
      Object value = headers.get(option.getKey());
      if (value != null) {
        options = option.getValue().apply(options, value);
      }
    }
    return options;
  }

  static <T> T as(Class<T> type, Object value) {
    if (type.isInstance(value)) {
      return type.cast(value);
    }
    Object plain = value instanceof MimeType ? value.toString() : value;
    return requireNonNull(
        ApplicationConversionService.getSharedInstance().convert(plain, type), "an empty value");
  }

  private static boolean isReserved(String name) {
    return name.startsWith(WarrenHeaders.PREFIX) || name.startsWith("amqp_");
  }

  private static void checkPlain(String name) {
    if (isReserved(name)) {
      throw new IllegalArgumentException(
          "The header '" + name + "' means nothing to Warren here; see WarrenHeaders");
    }
  }

  private static <T> Map.Entry<String, Property<?>> property(
      String name,
      Class<T> type,
      Function<Message, @Nullable T> getter,
      BiConsumer<Message.Builder, T> setter) {
    return Map.entry(name, new Property<>(type, getter, setter));
  }

  private record Property<T>(
      Class<T> type, Function<Message, @Nullable T> getter, BiConsumer<Message.Builder, T> setter) {
    void set(Message.Builder message, @Nullable Object value) {
      if (value != null) {
        setter.accept(message, as(type, value));
      }
    }
  }
}
