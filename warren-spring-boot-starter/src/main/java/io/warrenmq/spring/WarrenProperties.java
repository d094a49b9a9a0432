package io.warrenmq.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code warren.*} properties. An unknown one fails the start, since a misspelt URI would
 * otherwise select the embedded broker.
 *
 * @param uri The broker: amqp://, amqps://, rocketmq://, embedded:DIRECTORY or embedded:temp.
 *     Unless set, embedded:./warren-data if warren-embedded is on the class path.
 * @param username Login, instead of the one in the URI.
 * @param password Password for the username. It needs no escaping.
 * @param sslBundle SSL bundle with the trust and keys for a TLS URI.
 * @param name What the broker shows for the connections. Unless set, the application's name.
 * @param timeout Deadline of each send, request and declaration.
 * @param closeTimeout How long a shutdown waits for handlers, confirms and replies.
 * @param heartbeat A link that is silent for twice this long counts as lost.
 * @param maxSendsInFlight Unfinished sends, past which a send waits for room.
 * @param maxBytesInFlight Size of the unfinished sends, past which a send waits for room.
 * @param declare Whether to declare topology beans and what listeners name. If not, they must
 *     exist.
 * @param template Settings of both templates.
 * @param listener Defaults of annotated listeners.
 */
@ConfigurationProperties(prefix = "warren", ignoreUnknownFields = false)
record WarrenProperties(
    @Nullable String uri,
    @Nullable String username,
    @Nullable String password,
    @Nullable String sslBundle,
    @Nullable String name,
    @DefaultValue("10s") Duration timeout,
    @DefaultValue("30s") Duration closeTimeout,
    @DefaultValue("10s") Duration heartbeat,
    @DefaultValue("10000") int maxSendsInFlight,
    @DefaultValue("64MB") DataSize maxBytesInFlight,
    @DefaultValue("true") boolean declare,
    @DefaultValue Template template,
    @DefaultValue Listening listener) {

  /** Leaves out the URI and the password. */
  @Override
  public String toString() {
    return "WarrenProperties[" + template + ", " + listener + "]";
  }

  /**
   * The {@code warren.template.*} properties.
   *
   * @param defaultDestination Where sends go that name none: exchange:key, or a queue's name.
   * @param mandatory Whether a send that reaches no queue fails: true, false or a SpEL expression
   *     on the message.
   * @param replyTimeout Deadline of a request. Unless set, warren.timeout.
   * @param receiveTimeout How long a receive of the spring-messaging template waits for a message.
   */
  record Template(
      @Nullable String defaultDestination,
      @DefaultValue("true") String mandatory,
      @Nullable Duration replyTimeout,
      @DefaultValue("0s") Duration receiveTimeout) {}

  /**
   * The {@code warren.listener.*} properties.
   *
   * @param autoStart Whether listeners start once the application is ready.
   * @param concurrency How many calls of one listener may run at once.
   * @param prefetch Most unacknowledged messages from each queue. Unless set, 250 or twice what all
   *     calls take at once.
   * @param attempts Attempts at a message, the first included, before it is parked.
   * @param backOff Wait before the second attempt.
   * @param backOffMultiplier Factor by which each wait exceeds the one before it.
   * @param maxBackOff Longest wait between attempts. Unless set, a minute or the first wait if that
   *     is longer.
   * @param batchWait How long a batch waits to fill.
   */
  record Listening(
      @DefaultValue("true") boolean autoStart,
      @DefaultValue("1") int concurrency,
      @Nullable Integer prefetch,
      @DefaultValue("5") int attempts,
      @DefaultValue("1s") Duration backOff,
      @DefaultValue("2") double backOffMultiplier,
      @Nullable Duration maxBackOff,
      @DefaultValue("100ms") Duration batchWait) {}
}
