package io.warrenmq.spring;

import io.warrenmq.client.SendOptions;
import org.springframework.messaging.MessageHeaders;

/**
 * The names under which a message's properties appear among Spring's {@link MessageHeaders} and for
 * {@code @Header}. The content type is {@link MessageHeaders#CONTENT_TYPE}. A value to send may
 * also be text, such as {@code "30s"}.
 */
public final class WarrenHeaders {
  static final String PREFIX = "warren_";

  public static final String MESSAGE_ID = PREFIX + "messageId";
  public static final String CORRELATION_ID = PREFIX + "correlationId";
  public static final String REPLY_TO = PREFIX + "replyTo";
  public static final String CONTENT_ENCODING = PREFIX + "contentEncoding";
  public static final String TYPE = PREFIX + "type";
  public static final String USER_ID = PREFIX + "userId";
  public static final String APP_ID = PREFIX + "appId";
  public static final String PRIORITY = PREFIX + "priority";
  public static final String PERSISTENT = PREFIX + "persistent";
  public static final String EXPIRATION = PREFIX + "expiration";
  public static final String TIMESTAMP = PREFIX + "timestamp";

  /** On a received message: the queue that it came from. */
  public static final String QUEUE = PREFIX + "queue";

  /** On a received message: the exchange or topic that it was sent to. */
  public static final String EXCHANGE = PREFIX + "exchange";

  /** On a received message: the routing key or tag that it was sent with. */
  public static final String ROUTING_KEY = PREFIX + "routingKey";

  /** On a received message: which attempt this is, from 1. */
  public static final String ATTEMPT = PREFIX + "attempt";

  /** On a received message: whether the broker may have delivered it before. */
  public static final String REDELIVERED = PREFIX + "redelivered";

  /** For a send: {@link SendOptions#delay}. */
  public static final String DELAY = PREFIX + "delay";

  /** For a send: {@link SendOptions#timeout}. */
  public static final String TIMEOUT = PREFIX + "timeout";

  /** For a send: {@link SendOptions#mandatory}. */
  public static final String MANDATORY = PREFIX + "mandatory";

  /** For a send: {@link SendOptions#orderKey}. */
  public static final String ORDER_KEY = PREFIX + "orderKey";

  /** For a send: {@link SendOptions#correlation}. */
  public static final String CORRELATION_DATA = PREFIX + "correlationData";

  private WarrenHeaders() {}
}
