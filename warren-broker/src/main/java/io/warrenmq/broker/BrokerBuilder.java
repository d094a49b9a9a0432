package io.warrenmq.broker;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.connection.EventLoops;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/**
 * The choices for a {@link Broker}. With none made, it keeps its data in a temporary directory and
 * listens on a free loopback port. A value out of range throws {@link IllegalArgumentException} at
 * once. For one thread.
 */
public final class BrokerBuilder {
  @Nullable Path dataDirectory;
  String host = "127.0.0.1";
  int port;
  boolean guestUser;
  @Nullable String password;
  @Nullable Tls tls;
  @Nullable Definitions definitions;
  InstantSource clock = InstantSource.system();

  int eventLoops = EventLoops.AUTOMATIC;

  private int maxMessageBytes = Limits.DEFAULT_MAX_MESSAGE_BYTES;
  private int channelMax = Limits.DEFAULT_CHANNEL_MAX;
  private int maxConnections = Limits.DEFAULT_MAX_CONNECTIONS;
  private Duration handshakeTimeout = Limits.DEFAULT_HANDSHAKE_TIMEOUT;
  private Duration ackTimeout = Limits.DEFAULT_ACK_TIMEOUT;
  private long memoryBudget = Limits.defaultMemoryBudget();
  private long minFreeDisk = Limits.DEFAULT_MIN_FREE_DISK;

  BrokerBuilder() {}

  /** Where the broker keeps its data. Without one it uses a directory that is deleted at close. */
  public BrokerBuilder dataDirectory(Path directory) {
    dataDirectory = directory;
    return this;
  }

  /** The address to listen on; 127.0.0.1 by default. */
  public BrokerBuilder bind(String address) {
    host = address;
    return this;
  }

  /** The port to listen on; 0, the default, takes a free one. */
  public BrokerBuilder port(int number) {
    port = (int) within("port", number, 0, 65_535);
    return this;
  }

  /**
   * Listens where an earlier broker did and takes its password, so that clients of that one can
   * reconnect to this.
   */
  public BrokerBuilder replacing(Broker earlier) {
    String login = earlier.uri().getRawUserInfo();
    password = login.substring(login.indexOf(':') + 1);
    return port(earlier.port());
  }

  /** Whether a broker with no users gets {@code guest}/{@code guest}, who can use loopback only. */
  public BrokerBuilder guestUser(boolean wanted) {
    guestUser = wanted;
    return this;
  }

  /** Imported, as by {@link Management#importDefinitions}, before any client can connect. */
  public BrokerBuilder definitions(Definitions imported) {
    definitions = imported;
    return this;
  }

  /** Makes the port speak TLS, and nothing else. */
  public BrokerBuilder tls(Tls files) {
    tls = files;
    return this;
  }

  /** The time by which messages and queues expire. It may jump. */
  public BrokerBuilder clock(InstantSource source) {
    clock = source;
    return this;
  }

  /**
   * How many threads serve connections; by default half of the cores, and all for many connections.
   */
  public BrokerBuilder eventLoops(int count) {
    eventLoops = (int) within("eventLoops", count, 1, 1024);
    return this;
  }

  /** The bytes of heap for messages; by default a third of the heap, and at most 256 MiB. */
  public BrokerBuilder memoryBudget(long bytes) {
    memoryBudget = within("memoryBudget", bytes, Limits.SMALLEST_MEMORY_BUDGET, Long.MAX_VALUE / 2);
    return this;
  }

  /** The free bytes of disk below which publishers are blocked; 64 MiB by default. */
  public BrokerBuilder minFreeDisk(long bytes) {
    minFreeDisk = within("minFreeDisk", bytes, 0, Long.MAX_VALUE / 2);
    return this;
  }

  /** The largest body; 16 MiB by default. */
  public BrokerBuilder maxMessageBytes(int bytes) {
    maxMessageBytes = (int) within("maxMessageBytes", bytes, 1, Limits.LARGEST_MESSAGE_BYTES);
    return this;
  }

  /** The most channels on a connection; 2047 by default. */
  public BrokerBuilder channelMax(int count) {
    channelMax = (int) within("channelMax", count, 1, 65_535);
    return this;
  }

  /** The most connections; 16,384 by default. */
  public BrokerBuilder maxConnections(int count) {
    maxConnections = (int) within("maxConnections", count, 1, Integer.MAX_VALUE);
    return this;
  }

  /** How long a client may take from connecting to being logged in; 10 s by default. */
  public BrokerBuilder handshakeTimeout(Duration timeout) {
    handshakeTimeout = positive("handshakeTimeout", timeout);
    return this;
  }

  /** How long a delivery may stay unacknowledged before its channel closes; 30 min by default. */
  public BrokerBuilder ackTimeout(Duration timeout) {
    ackTimeout = positive("ackTimeout", timeout);
    return this;
  }

  /**
   * Returns when the broker accepts connections.
   *
   * @throws BrokerException if the port is taken, or the directory is in use, damaged or of a newer
   *     format
   */
  public Broker start() {
    return Broker.start(this);
  }

  Limits limits() {
    return new Limits(
        maxMessageBytes,
        channelMax,
        maxConnections,
        handshakeTimeout,
        ackTimeout,
        memoryBudget,
        minFreeDisk);
  }

  private static Duration positive(String name, Duration value) {
    within(name + " in milliseconds", value.toMillis(), 1, Limits.EXPIRY_MILLIS);
    return value;
  }

  private static long within(String name, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          name
              + " must be "
              + (value < least ? "at least " + least : "at most " + most)
              + ", not "
              + value);
    }
    return value;
  }
}
