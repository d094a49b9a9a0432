package io.warrenmq.spring;

import io.warrenmq.client.Admin;
import io.warrenmq.client.Binding;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Declares the context's exchanges, queues and bindings. The client repeats that after a reconnect.
 */
final class TopologyBeans implements SmartInitializingSingleton {
  private final Admin admin;
  private final boolean enabled;
  private final ListableBeanFactory beans;
  private volatile @Nullable List<Declarable> declared;

  TopologyBeans(Admin admin, boolean enabled, ListableBeanFactory beans) {
    this.admin = admin;
    this.enabled = enabled;
    this.beans = beans;
  }

  /** Looks again, since an early send cannot see the beans that wait for its sender. */
  @Override
  public void afterSingletonsInstantiated() {
    declareAll();
  }

  /** Takes no lock, which could cross the bean factory's: declaring twice does no harm. */
  List<Declarable> declareOnce() {
    List<Declarable> topology = declared;
    return topology != null ? topology : declareAll();
  }

  private List<Declarable> declareAll() {
    List<Declarable> topology = enabled ? find() : List.of();
    admin.declare(topology);
    declared = topology;
    return topology;
  }

  /** Declares what a listener names, unless declaring is off. */
  void declare(List<? extends Declarable> topology) {
    if (enabled) {
      admin.declare(topology);
    }
  }

  /** The bean of this name on the broker, or else a durable queue that is made if it is missing. */
  Queue queue(String name) {
    return enabled
        ? all(Queue.class)
            .filter(queue -> queue.name().equals(name))
            .findFirst()
            .orElseGet(() -> Queue.durable(name).orExisting())
        : Queue.existing(name);
  }

  Optional<Exchange> exchange(String name) {
    return all(Exchange.class).filter(exchange -> exchange.name().equals(name)).findFirst();
  }

  Stream<Binding> bindingsTo(List<Queue> queues) {
    return all(Binding.class)
        .filter(binding -> binding.target() instanceof Queue queue && queues.contains(queue));
  }

  private <T> Stream<T> all(Class<T> type) {
    List<Declarable> topology = declareOnce();
    Stream<Declarable> ends =
        topology.stream()
            .flatMap(item ->
                item instanceof Binding binding
                    ? Stream.of(binding.source(), binding.target())
                    : Stream.empty());
    return Stream.concat(topology.stream(), ends).filter(type::isInstance).map(type::cast);
  }

  private List<Declarable> find() {
    return Stream.of(Declarable.class, Declarable[].class, Collection.class)
        .flatMap(type -> beans.getBeansOfType(type, false, true).values().stream())
        .flatMap(TopologyBeans::elements)
        .filter(Declarable.class::isInstance)
        .map(Declarable.class::cast)
        .toList();
  }

  /** The elements of a collection or an array, or else the value itself. */
  static Stream<?> elements(Object value) {
    if (value instanceof Collection<?> collection) {
      return collection.stream();
    }
    return value instanceof Object[] array ? Stream.of(array) : Stream.of(value);
  }
}
