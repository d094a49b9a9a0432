package io.warrenmq.broker.capacity;

import java.time.Duration;

/**
 * Every limit that a client can meet. The components can be set for a broker; the constants are
 * fixed. {@code docs/limits.md} says what happens past each.
 *
 * @param maxMessageBytes the largest body
 * @param channelMax the most channels on a connection
 * @param maxConnections the most open sockets, logged in or not
 * @param handshakeTimeout the time from connecting to {@code connection.open}, and to confirm a
 *     close
 * @param ackTimeout how long a delivery may stay unacknowledged
 * @param memoryBudget the bytes of heap for messages
 * @param minFreeDisk the free bytes below which publishers are blocked
 */
public record Limits(
    int maxMessageBytes,
    int channelMax,
    int maxConnections,
    Duration handshakeTimeout,
    Duration ackTimeout,
    long memoryBudget,
    long minFreeDisk) {

  public static final int DEFAULT_MAX_MESSAGE_BYTES = 16 << 20;
  public static final int DEFAULT_CHANNEL_MAX = 2047;
  public static final int DEFAULT_MAX_CONNECTIONS = 16_384;
  public static final Duration DEFAULT_HANDSHAKE_TIMEOUT = Duration.ofSeconds(10);
  public static final Duration DEFAULT_ACK_TIMEOUT = Duration.ofMinutes(30);
  public static final long DEFAULT_MIN_FREE_DISK = 64 << 20;

  /** The most that {@link #maxMessageBytes} can be raised to. */
  public static final int LARGEST_MESSAGE_BYTES = 512 << 20;

  /** The least that {@link #memoryBudget} can be lowered to. */
  public static final long SMALLEST_MEMORY_BUDGET = 4 << 20;

  /** The largest frame before login, and the least {@code frame_max} that a client may choose. */
  public static final int HANDSHAKE_FRAME_BYTES = 8192;

  public static final int FRAME_BYTES = 131_072;
  public static final int HEARTBEAT_SECONDS = 60;

  /** How deep tables and arrays may nest. */
  public static final int TABLE_DEPTH = 64;

  /** The longest expiry, about ten years. */
  public static final long EXPIRY_MILLIS = 315_360_000_000L;

  /** The most publishes and acknowledgements in one transaction. */
  public static final int TRANSACTION_STEPS = 1_000_000;

  /** The prefetch of a consumer that asked for no limit. */
  public static final int UNACKED_PER_CONSUMER = 1_000_000;

  /** The bytes that a queue sets aside for one consumer's socket. */
  public static final int CONSUMER_BUFFER_BYTES = 256 << 10;

  /** The bytes of unread replies at which the broker stops reading a connection's requests. */
  public static final int UNREAD_REPLY_BYTES = 4 << 20;

  /** How long the rest of a half-sent message may take to come. */
  public static final Duration CONTENT_TIMEOUT = Duration.ofSeconds(60);

  /**
   * A third of the heap, at most 256 MiB: a larger cache costs more in collection than it saves.
   */
  public static long defaultMemoryBudget() {
    return Math.min(Runtime.getRuntime().maxMemory() / 3, 256L << 20);
  }

  /** The most bytes that open transactions hold, all channels together. */
  public long transactionBytes() {
    return Math.min(1 << 30, Math.max(memoryBudget / 2, maxMessageBytes + (long) FRAME_BYTES));
  }

  /** The most bytes set aside for large messages that are still arriving. */
  public long arrivingBytes() {
    return Math.max(memoryBudget / 4, maxMessageBytes);
  }
}
