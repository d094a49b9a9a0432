package io.warrenmq.junit;

import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.broker.Broker;
import io.warrenmq.broker.BrokerBuilder;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.QueueInfo;
import io.warrenmq.broker.QueuedMessage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A broker that a test can look into and disturb. Thread-safe. Its URI stays the same through
 * restarts. A queue is looked for in the virtual host {@code /} and then in the others.
 */
public final class TestBroker implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long POLL_MILLIS = 2;

  private final Path directory;
  private final MovableClock clock = new MovableClock();
  private volatile Broker broker;
  private boolean closed;

  private TestBroker(Path directory) {
    this.directory = directory;
    try {
      broker = builder().start();
    } catch (RuntimeException e) {
      deleteData();
      throw e;
    }
  }

  /** Starts one that is the caller's to close. {@link WarrenTest} does both. */
  public static TestBroker start() {
    try {
      return new TestBroker(Files.createTempDirectory("warren-test-"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With a login that has every right. */
  public URI uri() {
    return broker.uri();
  }

  /**
   * A new factory of RabbitMQ's Java client, with its defaults and this broker's address and login.
   */
  public ConnectionFactory connectionFactory() {
    ConnectionFactory factory = new ConnectionFactory();
    String[] login = uri().getUserInfo().split(":", 2);
    factory.setHost(uri().getHost());
    factory.setPort(uri().getPort());
    factory.setUsername(login[0]);
    factory.setPassword(login[1]);
    return factory;
  }

  /** The running broker, which a restart replaces. */
  public Broker broker() {
    return broker;
  }

  /**
   * The messages that wait in a queue, up to 64 MiB of them, without those that a consumer holds.
   * They stay where they are.
   */
  public List<QueuedMessage> messages(String queue) {
    QueueInfo found = find(queue).orElseThrow(() -> new AssertionError(describe(queue)));
    return broker
        .management()
        .virtualHost(found.virtualHost())
        .messages()
        .browse(queue, Integer.MAX_VALUE);
  }

  /**
   * Waits up to 10 seconds until the queue exists and at least this many messages wait in it, and
   * returns {@link #messages}.
   */
  public List<QueuedMessage> awaitMessages(String queue, int count) {
    return awaitMessages(queue, count, PATIENCE);
  }

  /**
   * As {@link #awaitMessages(String, int)}; an {@code AssertionError} tells what the queue held
   * instead.
   */
  public List<QueuedMessage> awaitMessages(String queue, int count, Duration timeout) {
    waitFor(queue, info -> info.ready() >= count, count + " waiting messages", timeout);
    return messages(queue);
  }

  /** Waits up to 10 seconds until all of the queue's messages are acknowledged or gone. */
  public void awaitEmpty(String queue) {
    awaitEmpty(queue, PATIENCE);
  }

  /**
   * As {@link #awaitEmpty(String)}; an {@code AssertionError} tells what the queue held instead.
   */
  public void awaitEmpty(String queue, Duration timeout) {
    waitFor(queue, info -> info.ready() + info.unacknowledged() == 0, "no messages", timeout);
  }

  /** Stops the broker and starts it again, with its durable data, its port and its clock. */
  public synchronized void restart() {
    if (closed) {
      throw new IllegalStateException("The test broker is closed, and its data is deleted");
    }
    broker.close();
    broker = builder().replacing(broker).start();
  }

  /** Closes every client's socket without a word, as a network failure would. */
  public void dropConnections() {
    broker.management().dropConnections();
  }

  /**
   * Blocks publishers, as a memory or disk alarm does, until {@link #unblockPublishers} or a
   * restart.
   */
  public void blockPublishers() {
    broker.management().blockPublishers("blocked by the test");
  }

  /** Undoes {@link #blockPublishers}. */
  public void unblockPublishers() {
    broker.management().unblockPublishers();
  }

  /**
   * Moves the broker's clock forward, and expires on the way what falls due. The clock keeps
   * ticking, and the clients' clocks do not move. A chain of expiries, such as a delayed send, may
   * take up to 0.1% longer than its sum.
   */
  public void advanceClock(Duration duration) {
    clock.advance(duration, broker.management()::runTimers);
  }

  /** Stops the broker for good and deletes its data. A second call does nothing. */
  @Override
  public synchronized void close() {
    closed = true;
    broker.close();
    if (Files.exists(directory)) {
      deleteData();
    }
  }

  private BrokerBuilder builder() {
    return Broker.builder().dataDirectory(directory).clock(clock).eventLoops(1);
  }

  private void deleteData() {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<QueueInfo> find(String queue) {
    Management management = broker.management();
    return management.virtualHosts().stream()
        .sorted(Comparator.comparing(host -> !host.equals("/")))
        .flatMap(host -> management.virtualHost(host).queue(queue).stream())
        .findFirst();
  }

  private void waitFor(
      String queue, Predicate<QueueInfo> condition, String wanted, Duration timeout) {
    long deadlineNanos = System.nanoTime() + timeout.toNanos();
    while (find(queue).filter(condition).isEmpty()) {
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new AssertionError(
            "Expected " + wanted + " within " + timeout.toMillis() + " ms. " + describe(queue));
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new AssertionError(
            "Interrupted while waiting for " + wanted + ". " + describe(queue), e);
      }
    }
  }

  private String describe(String queue) {
    return find(queue)
        .map(info ->
            "Queue '"
                + queue
                + "' has "
                + info.ready()
                + " waiting, "
                + info.unacknowledged()
                + " unacknowledged and "
                + info.consumers()
                + " consumers")
        .orElse("There is no queue '" + queue + "'");
  }
}
