package io.warrenmq.broker.routing;

import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueContext;
import io.warrenmq.broker.queue.QueueStats;
import io.warrenmq.broker.store.Definitions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All of a broker's virtual hosts, kept durably. Safe for any thread. */
public final class VirtualHosts {
  public static final String DEFAULT = "/";

  static final String KIND = "vhost";

  private final QueueContext context;
  private final Definitions definitions;
  private final Map<String, VirtualHost> byName = new ConcurrentHashMap<>();
  private final Map<String, Long> ids = new HashMap<>();

  /** Takes up all that the store recovered. A new data directory gets the default one. */
  public VirtualHosts(QueueContext context) {
    this.context = context;
    this.definitions = context.store().definitions();
    definitions.forEachRecovered(KIND, (fields, id) -> put(fields.text("name", DEFAULT), id));
    StoredTopology.recover(
        definitions, name -> Objects.requireNonNull(byName.get(name), name).topology);
    // The built-in exchanges were there before their policies.
    byName.values().forEach(host -> host.topology.applyPolicies());
    if (definitions.noneRecovered()) {
      add(DEFAULT);
    }
  }

  private void put(String name, long id) {
    ids.put(name, id);
    byName.put(name, new VirtualHost(name, context));
  }

  public @Nullable VirtualHost find(String name) {
    return byName.get(name);
  }

  public List<VirtualHost> all() {
    return byName.values().stream().sorted(Comparator.comparing(VirtualHost::name)).toList();
  }

  /** Returns false if it was there already. */
  public synchronized boolean add(String name) {
    if (byName.containsKey(Wire.requireShortString(name))) {
      return false;
    }
    long id = definitions.newId();
    definitions.save(id, KIND, FieldTable.EMPTY.with("name", name));
    put(name, id);
    return true;
  }

  /** Deletes it with all that it holds. Returns false if there is none. */
  public boolean delete(String name) {
    return context.journal().atomically(() -> deleteInGroup(name));
  }

  private synchronized boolean deleteInGroup(String name) {
    VirtualHost host = byName.remove(name);
    Long id = ids.remove(name);
    if (host == null || id == null) {
      return false;
    }
    host.deleteAll();
    definitions.delete(id);
    return true;
  }

  private Stream<Queue> queues() {
    return byName.values().stream().flatMap(host -> host.queues().stream());
  }

  /** Frees memory: first that of queues which nobody consumes, and the largest first. */
  public void shed() {
    record Holder(Queue queue, QueueStats stats) {}
    Memory memory = context.memory();
    List<Holder> holders =
        queues()
            .map(queue -> new Holder(queue, queue.stats()))
            .filter(holder -> holder.stats.ready() > 0 && holder.stats.heapBytes() > 0)
            .sorted(
                Comparator.<Holder, Boolean>comparing(holder -> holder.stats.consumers() > 0)
                    .thenComparingLong(holder -> -holder.stats.heapBytes()))
            .toList();
    for (Holder holder : holders) {
      // What is spilled stays in the heap until it is written.
      if (memory.relaxed() || context.journal().congested()) {
        return;
      }
      holder.queue.shed();
    }
  }

  /** Before connections are closed for a stop. */
  public void beginStopping() {
    byName.values().forEach(VirtualHost::beginStopping);
  }

  /** Once no consumer is left. */
  public void finishStopping() {
    queues().forEach(Queue::markUndelivered);
  }
}
