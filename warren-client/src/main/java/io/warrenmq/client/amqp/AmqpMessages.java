package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.LongString;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Maps messages to and from the native client's types. */
final class AmqpMessages {
  private static final int TRANSIENT = 1;
  private static final int PERSISTENT = 2;

  /** As deep as the native client reads. */
  private static final int MOST_NESTING = 32;

  private AmqpMessages() {}

  @SuppressWarnings("JavaUtilDate") // The native client's type.
  static AMQP.BasicProperties properties(Message message, @Nullable String replyTo) {
    Map<String, @Nullable Object> headers = message.headers();
    if (!headers.isEmpty()) {
      checkNesting(headers, 0);
    }
    Duration expiration = message.expiration();
    Instant timestamp = message.timestamp();
    return new AMQP.BasicProperties(
        message.contentType(),
        message.contentEncoding(),
        headers.isEmpty() ? null : headers,
        message.persistent() ? PERSISTENT : TRANSIENT,
        message.priority(),
        message.correlationId(),
        replyTo,
        expiration == null ? null : Long.toString(expiration.toMillis()),
        message.messageId(),
        timestamp == null ? null : Date.from(timestamp),
        message.type(),
        message.userId(),
        message.appId(),
        message.clusterId());
  }

  /** Never throws over what a sender wrote: one odd message must not stop a queue. */
  @SuppressWarnings("JavaUtilDate") // The native client's type.
  static Message received(
      String queue, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
    Message.Builder message =
        Message.builder(body)
            .persistent(Objects.equals(properties.getDeliveryMode(), PERSISTENT))
            .contentType(fit(properties.getContentType()))
            .contentEncoding(fit(properties.getContentEncoding()))
            .correlationId(fit(properties.getCorrelationId()))
            .replyTo(fit(properties.getReplyTo()))
            .messageId(fit(properties.getMessageId()))
            .type(fit(properties.getType()))
            .userId(fit(properties.getUserId()))
            .appId(fit(properties.getAppId()))
            .clusterId(fit(properties.getClusterId()))
            .priority(properties.getPriority());
    if (properties.getTimestamp() != null) {
      message.timestamp(properties.getTimestamp().toInstant());
    }
    if (properties.getExpiration() != null && properties.getExpiration().matches("\\+?\\d{1,18}")) {
      message.expiration(Duration.ofMillis(Long.parseLong(properties.getExpiration())));
    }
    String exchange = envelope.getExchange();
    if (properties.getHeaders() != null) {
      Map<String, @Nullable Object> headers = table(properties.getHeaders());
      exchange = DelayRoutes.removeTraces(headers, exchange);
      message.headers(headers);
    }
    Destination sentTo =
        new Destination(
            requireNonNull(fit(exchange)), requireNonNull(fit(envelope.getRoutingKey())));
    return message.arrival(new Message.Arrival(queue, sentTo, envelope.isRedeliver(), 1)).build();
  }

  /** Whether headers that came back from the broker are those that were sent. */
  static boolean sameValue(@Nullable Object sent, @Nullable Object returned) {
    if (sent instanceof Map<?, ?> one && returned instanceof Map<?, ?> other) {
      return one.size() == other.size()
          && one.entrySet().stream()
              .allMatch(entry -> sameValue(entry.getValue(), other.get(entry.getKey())));
    }
    if (sent instanceof List<?> one && returned instanceof List<?> other) {
      return one.size() == other.size()
          && IntStream.range(0, one.size()).allMatch(i -> sameValue(one.get(i), other.get(i)));
    }
    return Objects.deepEquals(plain(sent), plain(returned));
  }

  private static void checkNesting(@Nullable Object value, int depth) {
    Collection<?> inner =
        switch (value) {
          case Map<?, ?> table -> table.values();
          case List<?> list -> list;
          case Object[] array -> Arrays.asList(array);
          case null, default -> null;
        };
    if (inner != null) {
      if (depth > MOST_NESTING) {
        throw new IllegalArgumentException(
            "a header nests maps or lists more than " + MOST_NESTING + " deep");
      }
      inner.forEach(each -> checkNesting(each, depth + 1));
    }
  }

  private static Map<String, @Nullable Object> table(Map<?, ?> table) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    table.forEach((key, value) -> plain.put(requireNonNull(fit(key.toString())), plain(value)));
    return plain;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof LongString bytes) {
      // Bytes that are not UTF-8 stay bytes, so that a copy of the message carries them unharmed.
      String text = bytes.toString();
      return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes.getBytes())
          ? text
          : bytes.getBytes();
    }
    if (value instanceof Map<?, ?> table) {
      return table(table);
    }
    return value instanceof List<?> list ? list.stream().map(AmqpMessages::plain).toList() : value;
  }

  /**
   * The native client turns a byte that is not UTF-8 into a character of three, which can overfill
   * a short string.
   */
  private static @Nullable String fit(@Nullable String text) {
    return text == null || text.length() <= 85 || text.getBytes(UTF_8).length <= 255
        ? text
        : text.replace('\uFFFD', '?');
  }
}
