package io.warrenmq.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A body with its headers and properties. Immutable, except that the body's array is shared rather
 * than copied: do not change it.
 */
public final class Message {
  // The builder that made this message, never touched again; the final field publishes it safely.
  private final Builder values;

  private Message(Builder values) {
    this.values = values;
  }

  /** A persistent message with no headers. */
  public static Message of(byte[] body) {
    return new Message(builder(body));
  }

  /** Starts a persistent message. */
  public static Builder builder(byte[] body) {
    return new Builder().body(body);
  }

  /** Starts a changed copy. */
  public Builder toBuilder() {
    return values.copy();
  }

  /** The body itself, not a copy. */
  public byte[] body() {
    return values.body;
  }

  /** The body read as UTF-8. */
  public String text() {
    return new String(values.body, UTF_8);
  }

  /**
   * The headers, unmodifiable. Text arrives as {@code String}, tables as {@code Map}, arrays as
   * {@code List}.
   */
  public Map<String, @Nullable Object> headers() {
    return Collections.unmodifiableMap(values.headers);
  }

  public @Nullable Object header(String name) {
    return values.headers.get(name);
  }

  /** Whether a durable queue keeps this message through a restart of the broker. */
  public boolean persistent() {
    return values.persistent;
  }

  /** Every send gives a message an id if it has none. Resends and retries keep it. */
  public @Nullable String messageId() {
    return values.messageId;
  }

  public @Nullable String correlationId() {
    return values.correlationId;
  }

  public @Nullable String replyTo() {
    return values.replyTo;
  }

  public @Nullable String contentType() {
    return values.contentType;
  }

  public @Nullable String contentEncoding() {
    return values.contentEncoding;
  }

  public @Nullable String type() {
    return values.type;
  }

  public @Nullable String userId() {
    return values.userId;
  }

  public @Nullable String appId() {
    return values.appId;
  }

  public @Nullable String clusterId() {
    return values.clusterId;
  }

  public @Nullable Integer priority() {
    return values.priority;
  }

  /** How long the message may wait in a queue. */
  public @Nullable Duration expiration() {
    return values.expiration;
  }

  /** AMQP carries whole seconds. */
  public @Nullable Instant timestamp() {
    return values.timestamp;
  }

  /** How this message arrived, or null if it was not received. */
  public @Nullable Arrival arrival() {
    return values.arrival;
  }

  /** Leaves out the body and the headers, which may be large or private. */
  @Override
  public String toString() {
    return "Message[id=" + messageId() + ", " + body().length + " bytes]";
  }

  /**
   * How a message arrived.
   *
   * @param sentTo where its sender sent it, also after a delay, a retry or a replay
   * @param redelivered whether the broker may have delivered it before
   * @param attempt counts from 1, and grows with each failure of a handler
   */
  public record Arrival(String queue, Destination sentTo, boolean redelivered, int attempt) {}

  /** Builds messages, on one thread. Null clears a property. */
  public static final class Builder {
    private byte[] body = {};
    private Map<String, @Nullable Object> headers = Collections.emptyMap();
    private boolean ownsHeaders;
    private boolean persistent = true;
    private @Nullable String messageId;
    private @Nullable String correlationId;
    private @Nullable String replyTo;
    private @Nullable String contentType;
    private @Nullable String contentEncoding;
    private @Nullable String type;
    private @Nullable String userId;
    private @Nullable String appId;
    private @Nullable String clusterId;
    private @Nullable Integer priority;
    private @Nullable Duration expiration;
    private @Nullable Instant timestamp;
    private @Nullable Arrival arrival;

    private Builder() {}

    public Builder body(byte[] body) {
      this.body = requireNonNull(body, "body");
      return this;
    }

    /**
     * Sets a header to text, a number, a boolean, bytes, a {@code Date}, or a list or map of those.
     */
    public Builder header(String name, @Nullable Object value) {
      ownHeaders().put(Limits.checkShortText("header name", name), value);
      return this;
    }

    /** Adds these headers to those that are set. */
    public Builder headers(Map<String, ?> headers) {
      headers.forEach(this::header);
      return this;
    }

    public Builder removeHeader(String name) {
      if (headers.containsKey(name)) {
        ownHeaders().remove(name);
      }
      return this;
    }

    public Builder persistent(boolean persistent) {
      this.persistent = persistent;
      return this;
    }

    public Builder messageId(@Nullable String messageId) {
      this.messageId = shortText("message id", messageId);
      return this;
    }

    public Builder correlationId(@Nullable String correlationId) {
      this.correlationId = shortText("correlation id", correlationId);
      return this;
    }

    public Builder replyTo(@Nullable String replyTo) {
      this.replyTo = shortText("reply to", replyTo);
      return this;
    }

    public Builder contentType(@Nullable String contentType) {
      this.contentType = shortText("content type", contentType);
      return this;
    }

    public Builder contentEncoding(@Nullable String contentEncoding) {
      this.contentEncoding = shortText("content encoding", contentEncoding);
      return this;
    }

    public Builder type(@Nullable String type) {
      this.type = shortText("type", type);
      return this;
    }

    public Builder userId(@Nullable String userId) {
      this.userId = shortText("user id", userId);
      return this;
    }

    public Builder appId(@Nullable String appId) {
      this.appId = shortText("app id", appId);
      return this;
    }

    public Builder clusterId(@Nullable String clusterId) {
      this.clusterId = shortText("cluster id", clusterId);
      return this;
    }

    public Builder priority(@Nullable Integer priority) {
      if (priority != null) {
        Limits.checkRange("priority", priority, 0, 255);
      }
      this.priority = priority;
      return this;
    }

    public Builder expiration(@Nullable Duration expiration) {
      if (expiration != null && expiration.isNegative()) {
        throw new IllegalArgumentException("The expiration is negative: " + expiration);
      }
      this.expiration = expiration;
      return this;
    }

    public Builder timestamp(@Nullable Instant timestamp) {
      this.timestamp = timestamp;
      return this;
    }

    /** For transports and tests. An arrival is never sent. */
    public Builder arrival(@Nullable Arrival arrival) {
      this.arrival = arrival;
      return this;
    }

    public Message build() {
      ownsHeaders = false;
      return new Message(copy());
    }

    private Map<String, @Nullable Object> ownHeaders() {
      if (!ownsHeaders) {
        headers = new LinkedHashMap<>(headers);
        ownsHeaders = true;
      }
      return headers;
    }

    private Builder copy() {
      Builder copy = new Builder();
      copy.body = body;
      copy.headers = headers;
      copy.persistent = persistent;
      copy.messageId = messageId;
      copy.correlationId = correlationId;
      copy.replyTo = replyTo;
      copy.contentType = contentType;
      copy.contentEncoding = contentEncoding;
      copy.type = type;
      copy.userId = userId;
      copy.appId = appId;
      copy.clusterId = clusterId;
      copy.priority = priority;
      copy.expiration = expiration;
      copy.timestamp = timestamp;
      copy.arrival = arrival;
      return copy;
    }

    private static @Nullable String shortText(String what, @Nullable String text) {
      return text == null ? null : Limits.checkShortText(what, text);
    }
  }
}
