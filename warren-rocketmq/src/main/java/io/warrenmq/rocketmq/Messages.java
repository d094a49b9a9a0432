package io.warrenmq.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.rocketmq.common.message.MessageClientIDSetter;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageExt;
import org.jspecify.annotations.Nullable;

/** Maps a message to RocketMQ's properties and back, without altering anything. */
final class Messages {
  /** Starts the exchange of a reply's destination, before the cluster and the broker. */
  static final String REPLY = "%REPLY%";

  /** As rocketmq-spring names it. */
  private static final String CONTENT_TYPE = "contentType";

  private static final String OWN = "warren.";
  private static final String ID = OWN + "id";
  private static final String ENCODING = OWN + "encoding";
  private static final String TYPE = OWN + "type";
  private static final String APP = OWN + "app";
  private static final String CLUSTER = OWN + "cluster";
  private static final String REPLY_TO = OWN + "replyTo";
  private static final String TIMESTAMP = OWN + "timestamp";

  /** On a copy in a queue's own topic: where the message was sent. */
  static final String ORIGIN = OWN + "topic";

  /** Beside the reserved ones, what brokers add and no sender means. */
  private static final Pattern INTERNAL =
      Pattern.compile(
          "warren\\..*|contentType|__.*|_SYS_.*|TIMER_.*|MSG_REGION|TRACE_ON|TRANSACTION_CHECK_TIMES|TRAN_PREPARED_QUEUE_OFFSET");

  private Messages() {}

  static Map<String, String> propertiesOf(Message message, String tag) {
    if (message.priority() != null || message.expiration() != null || message.userId() != null) {
      throw RocketTransport.unsupported("a message's priority, expiration or user id");
    }
    TypedProperties properties = new TypedProperties(new HashMap<>());
    message
        .headers()
        .forEach((name, value) -> {
          if (isReserved(name) || name.isEmpty() || TypedProperties.hasSeparator(name)) {
            throw RocketTransport.unsupported(
                "the header name '" + name.replaceAll("\\p{Cntrl}", "?") + "'");
          }
          properties.put(name, value);
        });
    if (TypedProperties.hasSeparator(tag)) {
      throw RocketTransport.unsupported("U+0001 or U+0002 in a routing key");
    }
    properties.putIfSet(MessageConst.PROPERTY_TAGS, tag.isEmpty() ? null : tag);
    properties.putIfSet(MessageConst.PROPERTY_CORRELATION_ID, message.correlationId());
    properties.putIfSet(CONTENT_TYPE, message.contentType());
    properties.putIfSet(ID, message.messageId());
    properties.putIfSet(ENCODING, message.contentEncoding());
    properties.putIfSet(TYPE, message.type());
    properties.putIfSet(APP, message.appId());
    properties.putIfSet(CLUSTER, message.clusterId());
    properties.putIfSet(REPLY_TO, message.replyTo());
    properties.putIfSet(TIMESTAMP, message.timestamp());
    properties.putIfSet(
        MessageConst.PROPERTY_UNIQ_CLIENT_MESSAGE_ID_KEYIDX, MessageClientIDSetter.createUniqID());
    return properties.stored();
  }

  /** {@code broker} names where it came from, since that is where a request's sender waits. */
  static Message.Builder read(byte @Nullable [] body, Map<String, String> stored, String broker) {
    Map<String, @Nullable Object> values = new TypedProperties(stored).values();
    Message.Builder message = Message.builder(body == null ? new byte[0] : body);
    values.forEach((name, value) -> {
      if (!isReserved(name) && fits(name)) {
        message.header(name, value);
      }
    });
    String caller = stored.get(MessageConst.PROPERTY_MESSAGE_REPLY_TO_CLIENT);
    boolean request = caller != null && !stored.containsKey(MessageConst.PROPERTY_MESSAGE_TYPE);
    return message
        .messageId(
            text(
                values.getOrDefault(
                    ID, stored.get(MessageConst.PROPERTY_UNIQ_CLIENT_MESSAGE_ID_KEYIDX))))
        .correlationId(text(values.get(MessageConst.PROPERTY_CORRELATION_ID)))
        .contentType(text(values.get(CONTENT_TYPE)))
        .contentEncoding(text(values.get(ENCODING)))
        .type(text(values.get(TYPE)))
        .appId(text(values.get(APP)))
        .clusterId(text(values.get(CLUSTER)))
        .timestamp(values.get(TIMESTAMP) instanceof Instant time ? time : null)
        .replyTo(
            text(
                request
                    ? REPLY
                        + stored.get(MessageConst.PROPERTY_CLUSTER)
                        + "/"
                        + broker
                        + ":"
                        + caller
                    : values.get(REPLY_TO)));
  }

  static Message received(MessageExt raw, String broker, String queue, boolean redelivered) {
    Message.Arrival arrival = new Message.Arrival(queue, sentTo(raw), redelivered, 1);
    return read(raw.getBody(), raw.getProperties(), broker).arrival(arrival).build();
  }

  static String tagOf(MessageExt raw) {
    return requireNonNullElse(raw.getTags(), "");
  }

  static String originOf(MessageExt raw) {
    Map<String, String> stored = raw.getProperties();
    return stored.getOrDefault(
        ORIGIN, stored.getOrDefault(MessageConst.PROPERTY_RETRY_TOPIC, raw.getTopic()));
  }

  private static Destination sentTo(MessageExt raw) {
    return Names.destination(
        requireNonNullElse(text(originOf(raw)), raw.getTopic()),
        requireNonNullElse(text(tagOf(raw)), ""));
  }

  /** The header {@code KEYS} holds the message keys, as it does in rocketmq-spring. */
  private static boolean isReserved(String name) {
    return !name.equals(MessageConst.PROPERTY_KEYS)
        && (MessageConst.STRING_HASH_SET.contains(name) || INTERNAL.matcher(name).matches());
  }

  /** Another client's property may be longer than a message can hold, and must not stop a queue. */
  private static @Nullable String text(@Nullable Object value) {
    return value instanceof String text && fits(text) ? text : null;
  }

  private static boolean fits(String text) {
    return text.length() <= 85 || text.getBytes(UTF_8).length <= 255;
  }
}
