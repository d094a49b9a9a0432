package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Transport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  void attach(Transport transport) {
    this.transport = transport;
  }

  void declare(Collection<? extends Declarable> topology) {
    for (Declarable declarable : inOrder(topology)) {
      requireNonNull(transport).declare(declarable);
      remember(declarable);
    }
  }

  /**
   * After a reconnect. One conflict must not keep the rest from coming back; a lost link ends the
   * round.
   */
  void restore() {
    for (Declarable declarable : all()) {
      try {
        requireNonNull(transport).declare(declarable);
      } catch (TopologyException e) {
        LOG.error("Cannot declare again after a reconnect: {}", e.getMessage());
      }
    }
  }

  /** Declares a listener's queue again, with the bindings that went when it did. */
  void restore(Queue queue) {
    List<Declarable> topology = new ArrayList<>(List.of(known(queue)));
    synchronized (this) {
      for (Binding binding : bindings.values()) {
        if (same(binding.target(), queue)) {
          topology.add(exchanges.getOrDefault(binding.source().name(), binding.source()));
          topology.add(binding);
        }
      }
    }
    topology.forEach(requireNonNull(transport)::declare);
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
    if (declarable instanceof Exchange exchange) {
      exchanges.merge(
          exchange.name(),
          exchange,
          (old, next) -> next.mode() == Declarable.Mode.MUST_EXIST ? old : next);
    } else if (declarable instanceof Queue queue) {
      queues.put(queue.name(), known(queue));
    } else if (declarable instanceof Binding binding) {
      bindings.put(BindingId.of(binding), binding);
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
        .<Declarable>flatMap(
            item ->
                item instanceof Binding binding
                    ? Stream.of(binding.source(), binding.target(), binding)
                    : Stream.of(item))
        .distinct()
        .sorted(Comparator.comparingInt(DeclaredTopology::rank))
        .toList();
  }

  /** What must exist comes after what may create it. */
  private static int rank(Declarable declarable) {
    if (declarable instanceof Exchange exchange) {
      return exchange.mode() == Declarable.Mode.MUST_EXIST ? 1 : 0;
    }
    if (declarable instanceof Queue queue) {
      return queue.mode() == Declarable.Mode.MUST_EXIST ? 3 : 2;
    }
    return 4;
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
