package io.warrenmq.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import io.warrenmq.client.Destination;
import java.net.URLDecoder;
import java.util.regex.Pattern;

/** Maps Warren's names to RocketMQ's and back, one to one. */
final class Names {
  /** Starts the topic that holds what is sent straight to a queue, its retries included. */
  private static final String OWN_TOPIC = "%QUEUE%";

  private static final int TOPIC_CHARS = 127;
  private static final int GROUP_CHARS = TOPIC_CHARS - OWN_TOPIC.length();
  private static final Pattern ALLOWED = Pattern.compile("[%|\\w-]+");
  private static final Pattern ESCAPED = Pattern.compile("(?:[|\\w-]|%[0-9A-F]{2})++");
  private static final PercentEscaper ESCAPER = new PercentEscaper("|_-", false);

  private Names() {}

  static String topic(String exchange) {
    return encode("exchange", exchange, TOPIC_CHARS);
  }

  static String group(String queue) {
    return encode("queue", queue, GROUP_CHARS);
  }

  static String ownTopic(String group) {
    return OWN_TOPIC + group;
  }

  static String topic(Destination destination) {
    return destination.isQueue()
        ? ownTopic(group(destination.routingKey()))
        : topic(destination.exchange());
  }

  static Destination destination(String topic, String tag) {
    return topic.startsWith(OWN_TOPIC)
        ? Destination.queue(decode(topic.substring(OWN_TOPIC.length())))
        : new Destination(decode(topic), tag);
  }

  private static String encode(String kind, String name, int mostChars) {
    String encoded =
        ALLOWED.matcher(name).matches() && decode(name).equals(name) ? name : ESCAPER.escape(name);
    if (encoded.length() > mostChars) {
      throw RocketTransport.unsupported(
          "the "
              + kind
              + " name '"
              + name
              + "', which takes over "
              + mostChars
              + " characters there");
    }
    return encoded;
  }

  private static String decode(String name) {
    if (name.indexOf('%') < 0 || !ESCAPED.matcher(name).matches()) {
      return name;
    }
    String decoded = URLDecoder.decode(name, UTF_8);
    boolean neededEscapes = !ALLOWED.matcher(decoded).matches() || !decode(decoded).equals(decoded);
    return neededEscapes && ESCAPER.escape(decoded).equals(name) ? decoded : name;
  }
}
