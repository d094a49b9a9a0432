package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.queue.Publication;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueContext;
import io.warrenmq.broker.queue.QueueHost;
import io.warrenmq.broker.queue.QueueStats;
import io.warrenmq.broker.store.Journal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A namespace of exchanges and queues, safe for any thread. Clients reach it through a {@link
 * Session}, which checks what they may do.
 */
public final class VirtualHost implements QueueHost {
  private final String name;
  private final Journal journal;
  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
  final Topology topology;
  final ExclusiveQueues exclusive = new ExclusiveQueues();
  private final AtomicLong version = new AtomicLong();
  private volatile boolean deleted;
  private volatile boolean stopping;
  private QueueStats ofDeletedQueues = QueueStats.NONE;

  VirtualHost(String name, QueueContext context) {
    this.name = name;
    this.journal = context.journal();
    this.topology = new Topology(this, name, context);
  }

  @Override
  public String name() {
    return name;
  }

  /** Rises with every change that could alter a route. */
  public long version() {
    return version.get();
  }

  /** Makes a change that the store keeps whole or not at all, and that no routing sees half of. */
  <T> T change(Supplier<T> change) {
    journal.beginGroup();
    lock.writeLock().lock();
    try {
      if (deleted) {
        throw ReplyCode.CONNECTION_FORCED.error("vhost '%s' was deleted", name);
      }
      version.incrementAndGet();
      return change.get();
    } finally {
      lock.writeLock().unlock();
      journal.endGroup();
    }
  }

  void change(Runnable change) {
    change(() -> {
      change.run();
      return true;
    });
  }

  private <T> T read(Supplier<T> query) {
    lock.readLock().lock();
    try {
      return query.get();
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Where a message goes; nowhere if there is no such exchange. */
  public Route route(String exchange, List<String> keys, Supplier<FieldTable> headers) {
    return read(() -> new Router(topology, keys, headers).from(exchange, version.get()));
  }

  @Override
  public boolean deadLetter(Message message, List<String> routingKeys, Predicate<Queue> wanted) {
    Route route =
        route(message.address().exchange(), routingKeys, () -> message.properties().headers());
    Queue[] queues = Arrays.stream(route.queues()).filter(wanted).toArray(Queue[]::new);
    Publication publication = new Publication(journal);
    publication.publish(message, queues);
    return queues.length > 0 && !publication.rejected();
  }

  @Override
  public void whileUnchanged(Runnable work) {
    read(() -> {
      work.run();
      return true;
    });
  }

  @Override
  public void deleteIfAbandoned(Queue queue) {
    // Consumers that a stop disconnects have not abandoned their queues.
    if (!stopping) {
      tidy(() -> {
        if (queue.deleteIfAbandoned()) {
          forget(queue);
        }
      });
    }
  }

  /** A change that there is no call for once the virtual host is deleted. */
  void tidy(Runnable change) {
    journal.beginGroup();
    lock.writeLock().lock();
    try {
      if (!deleted) {
        change(change);
      }
    } finally {
      lock.writeLock().unlock();
      journal.endGroup();
    }
  }

  /** Inside a change. Returns how many ready messages the queue had. */
  long delete(Queue queue, boolean ifUnused, boolean ifEmpty) {
    long count = queue.delete(ifUnused, ifEmpty);
    forget(queue);
    return count;
  }

  private void forget(Queue queue) {
    topology.remove(queue);
    exclusive.remove(queue);
    ofDeletedQueues = ofDeletedQueues.plus(queue.stats().history());
  }

  void deleteAll() {
    change(() -> {
      List.copyOf(topology.queues()).forEach(queue -> delete(queue, false, false));
      while (!topology.exchanges().isEmpty()) {
        topology.remove(topology.exchanges().iterator().next());
      }
      policies().all().forEach(policy -> policies().remove(policy.name()));
      deleted = true;
    });
  }

  void beginStopping() {
    stopping = true;
  }

  public @Nullable Queue findQueue(String queue) {
    return topology.queue(queue);
  }

  /** A live view. */
  public Collection<Queue> queues() {
    return topology.queues();
  }

  /** The sum over its queues, with the counts of those that have been deleted. */
  public QueueStats stats() {
    record Parts(QueueStats past, List<Queue> present) {}
    Parts parts = read(() -> new Parts(ofDeletedQueues, List.copyOf(queues())));
    return parts.present.stream().map(Queue::stats).reduce(parts.past, QueueStats::plus);
  }

  public Trace trace(String exchange, String key, FieldTable headers) {
    return read(() -> new Router(topology, List.of(key), () -> headers).trace(exchange));
  }

  public Policies policies() {
    return topology.policies;
  }

  /** Adds or replaces policies that have been checked, and applies them in one step. */
  public void putPolicies(List<Policy> changed) {
    change(() -> {
      changed.forEach(policies()::add);
      topology.applyPolicies();
    });
  }

  public void deletePolicy(String policy) {
    change(() -> {
      policies().remove(policy);
      topology.applyPolicies();
    });
  }

  public @Nullable ExchangeDeclaration findExchange(String name) {
    Exchange exchange = topology.exchange(name);
    return exchange == null ? null : exchange.declaration;
  }

  public List<Binding> bindingsTo(Binding.Destination destination) {
    return read(() -> topology.bindingsTo(destination));
  }

  public List<ExchangeDeclaration> exchanges() {
    return topology.exchanges().stream().map(exchange -> exchange.declaration).toList();
  }

  public List<Binding> bindings() {
    return read(() ->
        topology.exchanges().stream()
            .flatMap(exchange -> exchange.bindings.keySet().stream())
            .toList());
  }
}
