package io.warrenmq.broker.routing;

import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.queue.QueueSettings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A virtual host's policies. Any thread may look; a change takes the virtual host's lock. */
public final class Policies {
  private static final Comparator<Policy> STRONGEST_FIRST =
      Comparator.comparingInt(Policy::priority).reversed().thenComparing(Policy::name);

  private final StoredTopology stored;
  private final Map<String, Long> ids = new HashMap<>();
  private volatile List<Policy> all = List.of();

  Policies(StoredTopology stored) {
    this.stored = stored;
  }

  /** The strongest first. */
  public List<Policy> all() {
    return all;
  }

  public @Nullable Policy of(QueueDeclaration queue) {
    return strongest(policy -> policy.matches(queue));
  }

  public @Nullable Policy of(ExchangeDeclaration exchange) {
    return strongest(policy -> policy.matches(exchange));
  }

  private @Nullable Policy strongest(Predicate<Policy> matches) {
    for (Policy policy : all) {
      if (matches.test(policy)) {
        return policy;
      }
    }
    return null;
  }

  QueueSettings settingsOf(QueueDeclaration queue) {
    Policy policy = of(queue);
    return QueueSettings.of(policy == null ? queue.arguments() : policy.mergeInto(queue));
  }

  @Nullable String alternateOf(ExchangeDeclaration exchange) {
    String own = exchange.arguments().text(ExchangeDeclaration.ALTERNATE);
    Policy policy = own == null ? of(exchange) : null;
    return policy == null ? own : policy.definition().text(ExchangeDeclaration.ALTERNATE);
  }

  void add(Policy policy) {
    remove(policy.name());
    put(policy, stored.save(policy));
  }

  void put(Policy policy, long id) {
    ids.put(policy.name(), id);
    all = Stream.concat(all.stream(), Stream.of(policy)).sorted(STRONGEST_FIRST).toList();
  }

  void remove(String name) {
    Long id = ids.remove(name);
    if (id != null) {
      stored.delete(id);
      all = all.stream().filter(policy -> !policy.name().equals(name)).toList();
    }
  }
}
