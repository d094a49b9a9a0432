package io.warrenmq.server.cli;

import io.warrenmq.broker.BrokerBuilder;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The broker's limits. One that is not given stays the broker's own default. */
final class LimitOptions {
  @Option(
      names = "--memory-budget",
      paramLabel = "SIZE",
      converter = Units.Bytes.class,
      description = "Heap for messages: a third of the heap, at most 256MiB, unless set.")
  private @Nullable Long memoryBudget;

  @Option(
      names = "--min-free-disk",
      paramLabel = "SIZE",
      converter = Units.Bytes.class,
      description = "Publishers are blocked below this: 64MiB unless set.")
  private @Nullable Long minFreeDisk;

  @Option(
      names = "--max-message-size",
      paramLabel = "SIZE",
      converter = Units.Bytes.class,
      description = "The largest body: 16MiB unless set.")
  private @Nullable Long maxMessageSize;

  @Option(names = "--max-connections", paramLabel = "N", description = "16384 unless set.")
  private @Nullable Integer maxConnections;

  @Option(
      names = "--channel-max",
      paramLabel = "N",
      description = "Channels on a connection: 2047 unless set.")
  private @Nullable Integer channelMax;

  @Option(
      names = "--ack-timeout",
      paramLabel = "TIME",
      converter = Units.Time.class,
      description = "How long a delivery may stay unacknowledged: 30m unless set.")
  private @Nullable Duration ackTimeout;

  @Option(
      names = "--handshake-timeout",
      paramLabel = "TIME",
      converter = Units.Time.class,
      description = "How long a client may take to log in: 10s unless set.")
  private @Nullable Duration handshakeTimeout;

  @Option(
      names = "--event-loops",
      paramLabel = "N",
      description = "Threads for connections: up to one a core unless set.")
  private @Nullable Integer eventLoops;

  void applyTo(BrokerBuilder broker) {
    Optional.ofNullable(memoryBudget).ifPresent(broker::memoryBudget);
    Optional.ofNullable(minFreeDisk).ifPresent(broker::minFreeDisk);
    Optional.ofNullable(maxMessageSize)
        .ifPresent(bytes -> broker.maxMessageBytes((int) Math.min(bytes, Integer.MAX_VALUE)));
    Optional.ofNullable(maxConnections).ifPresent(broker::maxConnections);
    Optional.ofNullable(channelMax).ifPresent(broker::channelMax);
    Optional.ofNullable(ackTimeout).ifPresent(broker::ackTimeout);
    Optional.ofNullable(handshakeTimeout).ifPresent(broker::handshakeTimeout);
    Optional.ofNullable(eventLoops).ifPresent(broker::eventLoops);
  }
}
