package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Transport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this client has declared, kept in order to declare it again. */
final class DeclaredTopology {
  private static final Logger LOG = LoggerFactory.getLogger(DeclaredTopology.class);

  // Guarded by this, which is never held while the broker is called.
  private final Map<String, Exchange> exchanges = new LinkedHashMap<>();
  private final Map<String, Queue> queues = new LinkedHashMap<>();
  private final Map<BindingId, Binding> bindings = new LinkedHashMap<>();
  private volatile @Nullable Transport transport;

  private volatile Runnable onRefusal = () -> {};
  private final Map<Declarable, String> refused = new ConcurrentHashMap<>();

  /** {@code onRefusal} is to have {@link #restoreRefused} called a little later. */
  void attach(Transport transport, Runnable onRefusal) {
    this.transport = transport;
    this.onRefusal = onRefusal;
  }

  void declare(Collection<? extends Declarable> topology) {
    for (Declarable declarable : inOrder(topology)) {
      requireNonNull(transport).declare(declarable);
      remember(declarable);
    }
  }

  /**
   * After a reconnect. A refusal keeps nothing else from coming back; a lost link ends the round.
   */
  void restore() {
    restore(all());
  }

  /**
   * Tries again what was refused. The broker may yet have to notice that the old connection, which
   * owns an exclusive queue, is dead.
   */
  void restoreRefused() {
    restore(all().stream().filter(refused::containsKey).toList());
  }

  /** What could not be declared again, and why. */
  List<String> problems() {
    return refused.values().stream().distinct().toList();
  }

  private void restore(List<Declarable> topology) {
    for (Declarable declarable : topology) {
      try {
        if (isRemembered(declarable)) {
          redeclare(declarable);
        }
      } catch (TopologyException e) {
        if (refused.put(declarable, String.valueOf(e.getMessage())) == null) {
          LOG.warn("After a reconnect, and to be tried again: {}", e.getMessage());
        }
      }
    }
    refused.keySet().removeIf(declarable -> !isRemembered(declarable));
    if (!refused.isEmpty()) {
      onRefusal.run();
    }
  }

  /**
   * An auto-delete exchange can go with the old connection's bindings just after it was declared.
   */
  private void redeclare(Declarable declarable) {
    Transport on = requireNonNull(transport);
    try {
      on.declare(declarable);
    } catch (TopologyException e) {
      if (!(declarable instanceof Binding binding)) {
        throw e;
      }
      on.declare(known(binding.source()));
      on.declare(binding);
    }
    refused.remove(declarable);
  }

  private synchronized boolean isRemembered(Declarable declarable) {
    return declarable.equals(
        declarable instanceof Binding binding
            ? bindings.get(BindingId.of(binding))
            : (declarable instanceof Queue ? queues : exchanges).get(nameOf(declarable)));
  }

  private synchronized Exchange known(Exchange exchange) {
    return exchanges.getOrDefault(exchange.name(), exchange);
  }

  /** Declares a listener's queue again, with the bindings that went when it did. */
  void restore(Queue queue) {
    List<Declarable> topology = new ArrayList<>(List.of(known(queue)));
    synchronized (this) {
      for (Binding binding : bindings.values()) {
        if (same(binding.target(), queue)) {
          topology.add(known(binding.source()));
          topology.add(binding);
        }
      }
    }
    topology.forEach(this::redeclare);
  }

  /** The fullest description of a queue: a bare name stands for what was declared under it. */
  synchronized Queue known(Queue queue) {
    return queue.mode() == Declarable.Mode.MUST_EXIST
        ? queues.getOrDefault(queue.name(), queue)
        : queue;
  }

  synchronized List<Queue> boundTo(String exchange) {
    return bindings.values().stream()
        .filter(binding -> binding.source().name().equals(exchange))
        .map(Binding::target)
        .filter(Queue.class::isInstance)
        .map(Queue.class::cast)
        .toList();
  }

  synchronized void forget(Declarable declarable) {
    if (declarable instanceof Binding binding) {
      bindings.remove(BindingId.of(binding));
      return;
    }
    (declarable instanceof Queue ? queues : exchanges).remove(nameOf(declarable));
    bindings
        .values()
        .removeIf(
            binding -> same(binding.target(), declarable) || same(binding.source(), declarable));
  }

  private synchronized void remember(Declarable declarable) {
    switch (declarable) {
      case Exchange exchange ->
          exchanges.merge(
              exchange.name(),
              exchange,
              (old, next) -> next.mode() == Declarable.Mode.MUST_EXIST ? old : next);
      case Queue queue -> queues.put(queue.name(), known(queue));
      case Binding binding -> bindings.put(BindingId.of(binding), binding);
    }
  }

  private synchronized List<Declarable> all() {
    List<Declarable> all = new ArrayList<>(exchanges.values());
    all.addAll(queues.values());
    all.addAll(bindings.values());
    return all;
  }

  private static List<Declarable> inOrder(Collection<? extends Declarable> topology) {
    return topology.stream()
        .<Declarable>flatMap(item ->
            item instanceof Binding binding
                ? Stream.of(binding.source(), binding.target(), binding)
                : Stream.of(item))
        .distinct()
        .sorted(Comparator.comparingInt(DeclaredTopology::rank))
        .toList();
  }

  /** What must exist comes after what may create it. */
  private static int rank(Declarable declarable) {
    return switch (declarable) {
      case Exchange exchange -> exchange.mode() == Declarable.Mode.MUST_EXIST ? 1 : 0;
      case Queue queue -> queue.mode() == Declarable.Mode.MUST_EXIST ? 3 : 2;
      case Binding _ -> 4;
    };
  }

  private static boolean same(Declarable one, Declarable other) {
    return one.getClass() == other.getClass() && nameOf(one).equals(nameOf(other));
  }

  private static String nameOf(Declarable end) {
    return end instanceof Queue queue ? queue.name() : ((Exchange) end).name();
  }

  /** What makes two bindings the same one on the broker. */
  private record BindingId(
      boolean toQueue, String target, String source, String key, Map<String, Object> arguments) {
    static BindingId of(Binding binding) {
      return new BindingId(
          binding.target() instanceof Queue,
          nameOf(binding.target()),
          binding.source().name(),
          binding.key(),
          binding.arguments());
    }
  }
}
