package io.warrenmq.conformance.differential;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.warrenmq.conformance.Peer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Plays sequences on one broker and writes down all that their clients see. */
final class Player implements AutoCloseable {
  static final int CLIENTS = 3;
  private static final Duration DELIVERY_PAUSE = Duration.ofNanos(300_000);

  private final String virtualHost;
  private final List<Client> clients = new ArrayList<>();

  Player(Peer peer) {
    ConnectionFactory factory = peer.freshVirtualHost();
    factory.setSharedExecutor(new OnReaderThread());
    virtualHost = factory.getVirtualHost();
    for (int i = 0; i < CLIENTS; i++) {
      clients.add(new Client(factory, clients));
    }
  }

  /**
   * Returns one line for each step, and leaves the virtual host empty.
   *
   * @param pause how long to let a step's effects spread. AMQP has no way to ask whether a broker
   *     has come to rest, so a short pause may credit an effect to a later step.
   */
  List<String> play(List<Step> steps, Duration pause) {
    List<String> seen = steps.stream().map(step -> play(step, pause)).toList();
    try {
      clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return seen;
  }

  private String play(Step step, Duration pause) {
    Client actor = clients.get(step.client());
    Object answer = null;
    try {
      answer = step.action().run(actor);
    } catch (IOException | ShutdownSignalException e) {
      actor.rethrowUnlessClosed(e);
    }
    if (answer == null) {
      actor.roundTrip();
    }
    LockSupport.parkNanos(pause.toNanos());
    if (clients.stream().anyMatch(Client::isConsuming)) {
      LockSupport.parkNanos(DELIVERY_PAUSE.toNanos());
      clients.stream().filter(Client::isConsuming).forEach(Client::roundTrip);
    }
    List<String> seen = new ArrayList<>();
    if (answer != null) {
      seen.add(answer.toString());
    }
    for (int index = 0; index < CLIENTS; index++) {
      for (String event : clients.get(index).takeEvents()) {
        seen.add("client " + index + " " + event);
      }
    }
    return String.join("; ", seen).replace(virtualHost, "V").replace('\n', ' ');
  }

  private void clear() throws IOException {
    for (Client client : clients) {
      client.closeChannel();
    }
    // Only the first client declares exclusive queues, so it can delete them all.
    try {
      Channel channel = clients.getFirst().channel();
      for (String queue : Sequences.ALL_QUEUES) {
        channel.queueDeleteNoWait(queue, false, false);
      }
      for (String exchange : Sequences.EXCHANGES) {
        channel.exchangeDeleteNoWait(exchange, false);
      }
      channel.exchangeDeclarePassive("amq.direct");
    } finally {
      clients.forEach(Client::takeEvents);
    }
  }

  @Override
  public void close() {
    clients.forEach(Client::closeConnection);
  }

  /** Runs consumers on the connection's reader, so that a delivery is seen before a later reply. */
  private static final class OnReaderThread extends AbstractExecutorService {
    @Override
    public void execute(Runnable task) {
      task.run();
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
      return List.of();
    }

    @Override
    public boolean isShutdown() {
      return false;
    }

    @Override
    public boolean isTerminated() {
      return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return false;
    }
  }
}
