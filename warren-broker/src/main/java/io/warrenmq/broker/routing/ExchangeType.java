package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.ReplyCode;
import java.util.Locale;

/** The types of exchange that the broker has. Those of RabbitMQ's plugins are refused by name. */
public enum ExchangeType {
  DIRECT,
  FANOUT,
  TOPIC,
  HEADERS;

  public static ExchangeType named(String name) {
    for (ExchangeType type : values()) {
      if (type.toString().equals(name)) {
        return type;
      }
    }
    throw ReplyCode.PRECONDITION_FAILED.error("unknown exchange type '%s'", name);
  }

  /** Refuses a binding that makes no sense for this type. */
  public void check(Binding binding) {
    newMatcher().check(binding);
  }

  Matcher newMatcher() {
    return switch (this) {
      case DIRECT -> KeyMatcher.direct();
      case FANOUT -> KeyMatcher.fanout();
      case TOPIC -> new TopicMatcher();
      case HEADERS -> new HeadersMatcher();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
