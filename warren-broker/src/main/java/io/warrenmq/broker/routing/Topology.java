package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueContext;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.queue.QueueHost;
import io.warrenmq.broker.queue.QueueSettings;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A virtual host's exchanges, queues and bindings, kept consistent with each other and with the
 * store. It asks no questions: {@link VirtualHost} has checked each change, and holds its lock.
 * Queues and exchanges can be looked up without that.
 */
final class Topology {
  private final QueueHost host;
  private final QueueContext context;
  private final StoredTopology stored;
  final Policies policies;
  private final Map<String, Exchange> exchanges = new ConcurrentHashMap<>();
  private final Map<String, Queue> queues = new ConcurrentHashMap<>();
  private final Map<String, Queue> replyQueues = new ConcurrentHashMap<>();
  private final Map<Binding.Destination, Set<Binding>> incoming = new HashMap<>();

  Topology(QueueHost host, String hostName, QueueContext context) {
    this.host = host;
    this.context = context;
    this.stored = new StoredTopology(context.store().definitions(), hostName);
    this.policies = new Policies(stored);
    ExchangeDeclaration.BUILT_IN.forEach(
        builtIn -> exchanges.put(builtIn.name(), new Exchange(0, builtIn)));
  }

  @Nullable Exchange exchange(String name) {
    return exchanges.get(name);
  }

  @Nullable Queue queue(String name) {
    return queues.get(name);
  }

  @Nullable Queue queueOrReplyQueue(String name) {
    return (name.startsWith(Message.DIRECT_REPLY_TO) ? replyQueues : queues).get(name);
  }

  Collection<Exchange> exchanges() {
    return exchanges.values();
  }

  Collection<Queue> queues() {
    return queues.values();
  }

  /** Like RabbitMQ 4.2, this keeps an exchange over a restart whether it is durable or not. */
  void add(ExchangeDeclaration declaration) {
    put(declaration, stored.save(declaration));
  }

  void put(ExchangeDeclaration declaration, long id) {
    Exchange exchange = new Exchange(id, declaration);
    exchange.alternate = policies.alternateOf(declaration);
    exchanges.put(declaration.name(), exchange);
  }

  /** After the policies have changed. */
  void applyPolicies() {
    exchanges().forEach(each -> each.alternate = policies.alternateOf(each.declaration));
    for (Queue queue : queues()) {
      QueueSettings settings = policies.settingsOf(queue.declaration());
      if (!settings.equals(queue.settings())) {
        queue.reconfigure(settings);
      }
    }
  }

  Queue add(QueueDeclaration declaration) {
    return put(declaration, declaration.durable() ? stored.save(declaration) : stored.newId());
  }

  Queue put(QueueDeclaration declaration, long id) {
    Queue queue = new Queue(id, declaration, policies.settingsOf(declaration), host, context);
    queues.put(queue.name(), queue);
    queue.touch();
    return queue;
  }

  Queue addReplyQueue(QueueDeclaration declaration) {
    QueueSettings settings = QueueSettings.of(declaration.arguments());
    Queue queue = new Queue(stored.newId(), declaration, settings, host, context);
    replyQueues.put(queue.name(), queue);
    return queue;
  }

  /** Both ends exist. */
  void add(Binding binding) {
    if (!source(binding).bindings.containsKey(binding)) {
      Binding.Destination to = binding.destination();
      boolean durable =
          to.isExchange() || Objects.requireNonNull(queues.get(to.name())).declaration().durable();
      put(binding, durable ? stored.save(binding) : 0);
    }
  }

  void put(Binding binding, long id) {
    Exchange source = source(binding);
    source.bindings.put(binding, id);
    source.matcher.add(binding);
    incoming.computeIfAbsent(binding.destination(), _ -> new LinkedHashSet<>(2)).add(binding);
  }

  private Exchange source(Binding binding) {
    return Objects.requireNonNull(exchanges.get(binding.source()), binding.source());
  }

  /** The queue has been deleted. */
  void remove(Queue queue) {
    if (replyQueues.remove(queue.name(), queue)) {
      return;
    }
    queues.remove(queue.name());
    if (queue.declaration().durable()) {
      stored.delete(queue.id());
    }
    removeAll(bindingsTo(Binding.Destination.queue(queue.name())));
  }

  void remove(Exchange exchange) {
    removeAll(drop(exchange));
  }

  /** Removes bindings, and each auto-delete exchange that loses its last, with those to it. */
  void removeAll(Collection<Binding> bindings) {
    ArrayDeque<Binding> pending = new ArrayDeque<>(bindings);
    for (Binding binding = pending.poll(); binding != null; binding = pending.poll()) {
      Exchange source = exchanges.get(binding.source());
      if (source != null
          && unlink(source, binding)
          && source.declaration.autoDelete()
          && source.bindings.isEmpty()) {
        pending.addAll(drop(source));
      }
    }
  }

  /** Removes an exchange and the bindings from it. Returns the bindings to it. */
  private List<Binding> drop(Exchange exchange) {
    exchanges.remove(exchange.name());
    if (exchange.id != 0) {
      stored.delete(exchange.id);
    }
    List.copyOf(exchange.bindings.keySet()).forEach(binding -> unlink(exchange, binding));
    return bindingsTo(Binding.Destination.exchange(exchange.name()));
  }

  List<Binding> bindingsTo(Binding.Destination destination) {
    return List.copyOf(incoming.getOrDefault(destination, Set.of()));
  }

  private boolean unlink(Exchange source, Binding binding) {
    Long id = source.bindings.remove(binding);
    if (id == null) {
      return false;
    }
    if (id != 0) {
      stored.delete(id);
    }
    source.matcher.remove(binding);
    incoming.computeIfPresent(
        binding.destination(),
        (_, others) -> others.remove(binding) && others.isEmpty() ? null : others);
    return true;
  }
}
