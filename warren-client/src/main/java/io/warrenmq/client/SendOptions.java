package io.warrenmq.client;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Choices for one send or request. Immutable: each method returns a copy. */
public final class SendOptions {
  private static final SendOptions DEFAULTS = new SendOptions();

  // Assigned only on a fresh copy, before it is returned.
  @Nullable MessagePostProcessor postProcessor;
  @Nullable CorrelationData correlation;
  @Nullable Boolean mandatory;
  @Nullable Duration timeout;
  Duration delay = Duration.ZERO;
  @Nullable String orderKey;
  @Nullable Object extension;

  private SendOptions() {}

  /** No choices: the template's settings hold. */
  public static SendOptions defaults() {
    return DEFAULTS;
  }

  /** Sets a header. */
  public SendOptions header(String name, @Nullable Object value) {
    return postProcess(message -> message.toBuilder().header(name, value).build());
  }

  /** Sets several headers. */
  public SendOptions headers(Map<String, ?> headers) {
    Map<String, ?> snapshot = new LinkedHashMap<>(headers);
    return postProcess(message -> message.toBuilder().headers(snapshot).build());
  }

  /** Sets message properties, as in {@code properties(p -> p.priority(5).type("order"))}. */
  public SendOptions properties(Consumer<Message.Builder> properties) {
    return postProcess(message -> {
      Message.Builder builder = message.toBuilder();
      properties.accept(builder);
      return builder.build();
    });
  }

  /** Changes the converted message, after the changes that these options already hold. */
  public SendOptions postProcess(MessagePostProcessor next) {
    MessagePostProcessor first = postProcessor;
    SendOptions copy = copy();
    copy.postProcessor =
        first == null ? next : message -> next.postProcess(first.postProcess(message));
    return copy;
  }

  /** Reports the outcome to this object, and hands it to the template's confirm callback. */
  public SendOptions correlation(CorrelationData correlation) {
    SendOptions copy = copy();
    copy.correlation = correlation;
    return copy;
  }

  /**
   * Whether the send fails if it reaches no queue. Turn it off for events that may have no
   * subscriber.
   */
  public SendOptions mandatory(boolean mandatory) {
    SendOptions copy = copy();
    copy.mandatory = mandatory;
    return copy;
  }

  /** The deadline for the confirm or, in a request, for the reply. */
  public SendOptions timeout(Duration timeout) {
    SendOptions copy = copy();
    copy.timeout = Limits.checkPositive("timeout", timeout);
    return copy;
  }

  /** Has the broker keep the message for at least this long before it routes it. */
  public SendOptions delay(Duration delay) {
    SendOptions copy = copy();
    copy.delay = Limits.checkDuration("delay", delay);
    return copy;
  }

  /**
   * Keeps sends with equal keys in order on a broker that splits a topic into parts, as RocketMQ
   * does.
   */
  public SendOptions orderKey(String key) {
    SendOptions copy = copy();
    copy.orderKey = key;
    return copy;
  }

  /** A choice that one transport defines. Other transports refuse the send. */
  public SendOptions extension(Object extension) {
    SendOptions copy = copy();
    copy.extension = extension;
    return copy;
  }

  private SendOptions copy() {
    SendOptions copy = new SendOptions();
    copy.postProcessor = postProcessor;
    copy.correlation = correlation;
    copy.mandatory = mandatory;
    copy.timeout = timeout;
    copy.delay = delay;
    copy.orderKey = orderKey;
    copy.extension = extension;
    return copy;
  }
}
