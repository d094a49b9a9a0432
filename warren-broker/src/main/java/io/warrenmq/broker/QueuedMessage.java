package io.warrenmq.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.broker.protocol.Message;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message as it waits in a queue. Immutable. */
public final class QueuedMessage {
  private final Message message;
  private final boolean redelivered;

  QueuedMessage(Message message, boolean redelivered) {
    this.message = message;
    this.redelivered = redelivered;
  }

  /** The exchange that it was published to; empty for the default one. */
  public String exchange() {
    return message.address().exchange();
  }

  public String routingKey() {
    return message.address().routingKey();
  }

  /** Whether it may have been delivered before. */
  public boolean redelivered() {
    return redelivered;
  }

  /** Those that are set, under the protocol's names, such as {@code content_type}. */
  public Map<String, @Nullable Object> properties() {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    message
        .properties()
        .values()
        .forEach((property, field) ->
            named.put(property.name().toLowerCase(Locale.ROOT), field.plain()));
    return Collections.unmodifiableMap(named);
  }

  /** As plain Java values; every integer is a {@code Long}. */
  public Map<String, @Nullable Object> headers() {
    return message.properties().headers().plain();
  }

  /** A copy of the body. */
  public byte[] body() {
    return message.copyOfBody();
  }

  /** The body, read as UTF-8. */
  public String text() {
    return new String(body(), UTF_8);
  }

  @Override
  public String toString() {
    return "message of "
        + message.bodySize()
        + " bytes to '"
        + exchange()
        + "' with key '"
        + routingKey()
        + "'";
  }
}
