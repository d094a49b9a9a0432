package io.warrenmq.client.amqp;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.AlreadyClosedException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.netty.channel.EventLoop;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.spi.TransportSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection that comes back by itself, trying each address in turn. */
final class Link {
  private static final Logger LOG = LoggerFactory.getLogger(Link.class);
  private static final long FIRST_WAIT_MILLIS = 50;
  private static final long LONGEST_WAIT_MILLIS = 2_000;
  private static final long POLL_NANOS = 2_000_000;
  private static final int GOODBYE_MILLIS = 2_000;

  final EventLoop loop;
  final Duration timeout;

  /** Run on the loop when it may have become possible to write. */
  final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();

  private final List<Address> addresses;
  private final ConnectionFactory factory;
  private final String name;

  private final ExecutorService callbacks;
  private final ExecutorService background;
  private final Runnable restore;

  private volatile @Nullable Connection connection;
  private volatile io.netty.channel.@Nullable Channel socket;
  private volatile Sockets.@Nullable Wire wire;
  private volatile CompletableFuture<Boolean> socketClosed = new CompletableFuture<>();
  private volatile @Nullable String down;
  private volatile @Nullable String alarm;
  private volatile boolean restored;
  private volatile boolean closed;

  // Owned by the one thread that is connecting.
  private int nextAddress;

  Link(
      AmqpUri uri,
      TransportSettings settings,
      String role,
      EventLoop loop,
      ExecutorService callbacks,
      ExecutorService background,
      Runnable restore) {
    this.loop = loop;

    this.callbacks = callbacks;
    this.background = background;
    this.restore = restore;
    timeout = settings.timeout();
    addresses = uri.addresses;
    name = settings.name() + " (" + role + ")";
    factory = Sockets.factory(uri, loop, timeout, this::adopt, this::changed);
  }

  /** The first connect, which fails at once if no address answers. */
  void connect() {
    Connection opened = dial();
    restored = true;
    watch(opened);
  }

  void connectInBackground() {
    inBackground(this::reconnect);
  }

  Optional<String> problem() {
    return Optional.ofNullable(down).or(() -> Optional.ofNullable(alarm));
  }

  /** Connected, with the topology declared, and not blocked by an alarm. */
  boolean isReady() {
    Connection current = connection;
    return restored && alarm == null && current != null && current.isOpen();
  }

  boolean isWritable() {
    io.netty.channel.Channel current = socket;
    return alarm == null && current != null && current.isWritable();
  }

  /** The present connection, whose identity tells whether there has been a reconnect. */
  @Nullable Connection connection() {
    return connection;
  }

  /** Throws the cause of the loss if the channel's connection has been replaced. */
  Sockets.Wire wireOf(Channel channel) {
    Sockets.Wire current = requireNonNull(wire);
    if (!current.connection().equals(channel.getConnection())) {
      throw new AlreadyClosedException(channel.getConnection().getCloseReason());
    }
    return current;
  }

  /** Waits, up to the timeout, for the connection and for a free channel number. */
  Channel openChannel() {
    long deadline = System.nanoTime() + timeout.toNanos();
    String reason = "not connected";
    do {
      Connection current = connection;
      if (current != null && current.isOpen() && alarm == null) {
        try {
          Channel channel = current.createChannel();
          if (channel != null) {
            return channel;
          }
          reason =
              "all " + current.getChannelMax() + " channels that channel_max allows are in use";
        } catch (IOException | ShutdownSignalException e) {
          reason = AmqpErrors.describe(e);
        }
      }
      LockSupport.parkNanos(POLL_NANOS);
    } while (!closed
        && deadline - System.nanoTime() > 0
        && !Thread.currentThread().isInterrupted());
    throw new ConnectionException(
        "Cannot open a channel: " + (closed ? "the client is closed" : problem().orElse(reason)),
        null);
  }

  /** Waits briefly for the broker's answer, which proves that it has read all that went before. */
  void closeChannel(Channel channel) {
    CompletableFuture<Boolean> done = startClosing(channel);
    if (alarm == null && !closed && channel.getConnection().isOpen()) {
      done.completeOnTimeout(false, GOODBYE_MILLIS, MILLISECONDS).join();
    }
  }

  /** Closes a channel and does not wait. */
  @SuppressWarnings("FutureReturnValueIgnored") // It never fails.
  void dropChannel(Channel channel) {
    startClosing(channel);
  }

  private CompletableFuture<Boolean> startClosing(Channel channel) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    inBackground(() -> {
      try {
        channel.abort();
      } catch (IOException e) {
        LOG.debug("A channel did not close cleanly", e);
      } finally {
        done.complete(true);
      }
    });
    return done;
  }

  /** Runs a task on the loop, unless the client is closed. */
  void onLoop(Runnable task) {
    submit(loop, task);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for it, or cancels it.
  void onLoopAfter(long millis, Runnable task) {
    submit(work -> loop.schedule(work, millis, MILLISECONDS), task);
  }

  /** Waits for the task, but not for a loop that has stopped. */
  void awaitOnLoop(Runnable task) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    onLoop(() -> {
      task.run();
      done.complete(true);
    });
    done.completeOnTimeout(false, GOODBYE_MILLIS, MILLISECONDS).join();
  }

  void inBackground(Runnable task) {
    submit(background, task);
  }

  /**
   * Says goodbye if the broker is listening. Stopping the loop then closes the socket in any case.
   */
  CompletableFuture<Boolean> close() {
    closed = true;
    Connection current = connection;
    if (current == null || !current.isOpen() || alarm != null) {
      return CompletableFuture.completedFuture(false);
    }
    inBackground(() -> current.abort(GOODBYE_MILLIS));
    return socketClosed.completeOnTimeout(false, GOODBYE_MILLIS, MILLISECONDS);
  }

  private Connection dial() {
    List<String> failures = new ArrayList<>();
    Exception last = null;
    for (int i = 0; i < addresses.size() && !closed; i++) {
      Address address = addresses.get(nextAddress);
      nextAddress = (nextAddress + 1) % addresses.size();
      try {
        Connection opened = factory.newConnection(callbacks, List.of(address), name);
        wire = Sockets.takeOver(opened, requireNonNull(socket));
        alarm = null;
        opened.addBlockedListener(
            reason -> setAlarm("the broker has blocked publishers: " + reason),
            () -> setAlarm(null));
        connection = opened;
        return opened;
      } catch (IOException | TimeoutException | RuntimeException e) {
        failures.add(address + ": " + AmqpErrors.describeConnecting(e));
        last = e;
        dropSocket();
      }
    }
    throw new ConnectionException("Cannot connect to " + String.join("; ", failures), last);
  }

  /** A listener that is added to a connection that is lost already is called at once. */
  private void watch(Connection opened) {
    down = null;
    opened.addShutdownListener(cause -> {
      if (!closed) {
        restored = false;
        down = "the connection to the broker was lost: " + AmqpErrors.describe(cause);
        LOG.warn(
            "Connection '{}' is down and will come back: {}", name, AmqpErrors.describe(cause));
        inBackground(this::reconnect);
      }
    });
    changed();
  }

  private void reconnect() {
    for (long wait = FIRST_WAIT_MILLIS; !closed; wait = Math.min(2 * wait, LONGEST_WAIT_MILLIS)) {
      if (connection != null || wait > FIRST_WAIT_MILLIS) {
        // The broker needs a moment to clear up after the old connection, and its clients must not
        // all return at once.
        LockSupport.parkNanos(
            MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(wait / 2, wait)));
      }
      try {
        Connection current = connection;
        Connection opened = current != null && current.isOpen() ? current : dial();
        restore.run();
        restored = true;
        LOG.atLevel(current == null ? org.slf4j.event.Level.DEBUG : org.slf4j.event.Level.INFO)
            .log("Connection '{}' is up", name);
        watch(opened);
        return;
      } catch (RuntimeException e) {
        down = "reconnecting: " + e.getMessage();
        LOG.debug("Connection '{}' is not back yet", name, e);
      }
    }
  }

  private void setAlarm(@Nullable String reason) {
    alarm = reason;
    changed();
  }

  private void changed() {
    onLoop(() -> watchers.forEach(Runnable::run));
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // A failed handshake's socket is of no further interest.
  private void dropSocket() {
    io.netty.channel.Channel current = socket;
    if (current != null) {
      current.close();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Adding a listener returns the same future.
  private void adopt(io.netty.channel.Channel opened) {
    socket = opened;
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    socketClosed = ended;
    opened.closeFuture().addListener(_ -> ended.complete(true));
  }

  private static void submit(Executor executor, Runnable task) {
    try {
      executor.execute(task);
    } catch (RejectedExecutionException e) {
      LOG.debug("Not run, as the client is closed", e);
    }
  }
}
