package io.warrenmq.client.amqp;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.warrenmq.client.Binding;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.QueueInfo;
import io.warrenmq.client.TopologyException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Declares and deletes, on the connection that consumes, as exclusive queues belong to it. */
final class AmqpAdmin {
  private final Link link;
  private final QueueNames names;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable Channel channel;

  AmqpAdmin(Link link, QueueNames names) {
    this.link = link;
    this.names = names;
  }

  void declare(Declarable declarable) {
    switch (declarable) {
      case Exchange exchange ->
          declare(
              "exchange '" + exchange.name() + "'",
              exchange.mode(),
              on -> on.exchangeDeclarePassive(exchange.name()),
              on ->
                  on.exchangeDeclare(
                      exchange.name(),
                      exchange.type(),
                      exchange.durable(),
                      exchange.autoDelete(),
                      exchange.internal(),
                      exchange.arguments()));
      case Queue queue ->
          declare(
              "queue '" + queue.name() + "'",
              queue.mode(),
              on -> on.queueDeclarePassive(names.onBroker(queue.name())),
              on -> create(on, queue));
      case Binding binding -> {
        String source = binding.source().name();
        call(
            "bind to exchange '" + source + "'",
            on ->
                binding.target() instanceof Queue queue
                    ? on.queueBind(
                        names.onBroker(queue.name()), source, binding.key(), binding.arguments())
                    : on.exchangeBind(
                        ((Exchange) binding.target()).name(),
                        source,
                        binding.key(),
                        binding.arguments()));
      }
    }
  }

  void delete(Declarable declarable) {
    switch (declarable) {
      case Exchange exchange ->
          call(
              "delete exchange '" + exchange.name() + "'",
              on -> on.exchangeDelete(exchange.name()));
      case Queue queue -> {
        call(
            "delete queue '" + queue.name() + "'",
            on -> on.queueDelete(names.onBroker(queue.name())));
        names.remove(queue.name());
      }
      case Binding binding -> {
        String source = binding.source().name();
        call(
            "unbind from exchange '" + source + "'",
            on ->
                binding.target() instanceof Queue queue
                    ? on.queueUnbind(
                        names.onBroker(queue.name()), source, binding.key(), binding.arguments())
                    : on.exchangeUnbind(
                        ((Exchange) binding.target()).name(),
                        source,
                        binding.key(),
                        binding.arguments()));
      }
    }
  }

  long purge(Queue queue) {
    return call(
            "purge queue '" + queue.name() + "'", on -> on.queuePurge(names.onBroker(queue.name())))
        .getMessageCount();
  }

  Optional<QueueInfo> info(Queue queue) {
    return ifExists(
            "queue '" + queue.name() + "'",
            on -> on.queueDeclarePassive(names.onBroker(queue.name())))
        .map(found ->
            new QueueInfo(found.getQueue(), found.getMessageCount(), found.getConsumerCount()));
  }

  private void declare(String what, Declarable.Mode mode, Call<?> find, Call<?> create) {
    if (mode == Declarable.Mode.MUST_EXIST) {
      call("use " + what, find);
    } else if (mode == Declarable.Mode.CREATE_OR_MATCH || ifExists(what, find).isEmpty()) {
      try {
        call("declare " + what, create);
      } catch (TopologyException e) {
        // The broker's own words name the argument and both values.
        if (!AmqpErrors.describe(e).contains("inequivalent arg")) {
          throw e;
        }
        if (mode == Declarable.Mode.CREATE_OR_MATCH) {
          throw new TopologyException(
              e.getMessage()
                  + ". It exists with other settings: declare it with those, or call orExisting() to use it as it is. To change them, delete it, which drops all that it holds",
              e.getCause());
        }
      }
    }
  }

  private Object create(Channel on, Queue queue) throws IOException {
    if (!queue.brokerNamed()) {
      return on.queueDeclare(
          queue.name(), queue.durable(), queue.exclusive(), queue.autoDelete(), queue.arguments());
    }
    // Under the lock, so that a listener and a reconnect cannot each make a queue for the same
    // value.
    if (names.isGivenOn(queue.name(), on.getConnection())) {
      try {
        return on.queueDeclarePassive(names.onBroker(queue.name()));
      } catch (IOException e) {
        if (!AmqpErrors.isNotFound(e)) {
          throw e;
        }
      }
    }
    Channel open = on.isOpen() ? on : on.getConnection().createChannel();
    channel = open;
    AMQP.Queue.DeclareOk created =
        open.queueDeclare(
            "", queue.durable(), queue.exclusive(), queue.autoDelete(), queue.arguments());
    names.put(queue.name(), created.getQueue(), open.getConnection());
    return created;
  }

  private <T> Optional<T> ifExists(String what, Call<T> find) {
    try {
      return Optional.of(call("look up " + what, find));
    } catch (TopologyException e) {
      if (AmqpErrors.isNotFound(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private <T> T call(String action, Call<T> call) {
    long deadline = System.nanoTime() + link.timeout.toNanos();
    while (true) {
      // Waiting for a connection happens outside the lock, which restoring the topology needs.
      Channel fresh = isOpen(channel) ? null : link.openChannel();
      lock(action, fresh);
      try {
        Channel current = adopt(fresh);
        if (current != null) {
          return callOn(current, action, call);
        }
      } finally {
        lock.unlock();
      }
      if (deadline - System.nanoTime() < 0) {
        throw new ConnectionException("Cannot " + action + ": the connection keeps failing", null);
      }
    }
  }

  private <T> T callOn(Channel current, String action, Call<T> call) {
    try {
      return call.on(current);
    } catch (IOException | RuntimeException e) {
      // A late answer would be taken for that of the next call.
      discard(current);
      channel = null;
      throw AmqpErrors.translate(action, e);
    }
  }

  private @Nullable Channel adopt(@Nullable Channel fresh) {
    if (isOpen(channel)) {
      discard(fresh);
    } else {
      channel = fresh;
    }
    return isOpen(channel) ? channel : null;
  }

  private void lock(String action, @Nullable Channel fresh) {
    try {
      if (lock.tryLock() || lock.tryLock(link.timeout.toNanos(), NANOSECONDS)) {
        return;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    discard(fresh);
    throw new ConnectionException(
        "Cannot " + action + ": the broker has not answered an earlier call", null);
  }

  private void discard(@Nullable Channel unwanted) {
    if (unwanted != null && unwanted.isOpen()) {
      link.dropChannel(unwanted);
    }
  }

  private static boolean isOpen(@Nullable Channel channel) {
    return channel != null && channel.isOpen();
  }

  private interface Call<T> {
    T on(Channel channel) throws IOException;
  }
}
