package io.warrenmq.broker.routing;

import static io.warrenmq.broker.routing.StoredTopology.BINDING;
import static io.warrenmq.broker.routing.StoredTopology.EXCHANGE;
import static io.warrenmq.broker.routing.StoredTopology.QUEUE;

import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.queue.QueueSettings;
import io.warrenmq.broker.store.Definition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Makes definitions of which some were lost, or not deleted, agree with each other again. */
final class TopologyRepair {
  private static final int PRIORITY_MASK = 0xFF;

  /** Where a lane's messages are to go. */
  record Target(Resource queue, long lane) {}

  private record Identity(String kind, String host, String name) {}

  private final SortedMap<Long, Definition> definitions;
  private final Consumer<String> findings;
  private final Map<Identity, Long> ids = new HashMap<>();
  private final Map<Long, Target> shelters = new HashMap<>();
  private final long lastSalvagedId;

  /** Changes the definitions, and tells of each change. */
  TopologyRepair(SortedMap<Long, Definition> definitions, Consumer<String> findings) {
    this.definitions = definitions;
    this.findings = findings;
    this.lastSalvagedId = definitions.isEmpty() ? 0 : definitions.lastKey();
    for (Map.Entry<Long, Definition> entry : new TreeMap<>(definitions).entrySet()) {
      // Of two with one name, the older was deleted.
      Long older = ids.put(identity(entry.getValue()), entry.getKey());
      if (older != null) {
        definitions.remove(older);
      }
    }
    for (Definition definition : List.copyOf(definitions.values())) {
      if (definition.fields().has("vhost")) {
        requireHost(definition.fields().text("vhost", ""));
      }
    }
    if (ids.keySet().stream().noneMatch(known -> known.kind.equals(VirtualHosts.KIND))) {
      requireHost(VirtualHosts.DEFAULT);
    }
    definitions.values().removeIf(this::dangles);
  }

  private static Identity identity(Definition definition) {
    FieldTable fields = definition.fields();
    String name = fields.text("name", fields.toString());
    return new Identity(definition.kind(), fields.text("vhost", ""), name);
  }

  private long add(String kind, FieldTable fields) {
    long id = Math.max(lastSalvagedId, definitions.isEmpty() ? 0 : definitions.lastKey()) + 1;
    Definition definition = new Definition(kind, fields);
    definitions.put(id, definition);
    ids.put(identity(definition), id);
    return id;
  }

  private void requireHost(String name) {
    if (!ids.containsKey(new Identity(VirtualHosts.KIND, "", name))) {
      add(VirtualHosts.KIND, FieldTable.EMPTY.with("name", name));
      findings.accept("vhost '" + name + "' was lost, and is declared anew");
    }
  }

  private boolean dangles(Definition definition) {
    if (!definition.kind().equals(BINDING)) {
      return false;
    }
    String host = definition.fields().text("vhost", "");
    Binding binding = StoredTopology.binding(definition.fields());
    Binding.Destination to = binding.destination();
    if (exists(EXCHANGE, host, binding.source())
        && exists(to.isExchange() ? EXCHANGE : QUEUE, host, to.name())) {
      return false;
    }
    findings.accept(
        "the binding of '%s' to %s with key '%s' is dropped, as one of its ends was lost"
            .formatted(to.name(), Resource.exchange(binding.source(), host), binding.key()));
    return true;
  }

  private boolean exists(String kind, String host, String name) {
    return ids.containsKey(new Identity(kind, host, name))
        || (kind.equals(EXCHANGE)
            && ExchangeDeclaration.BUILT_IN.stream().anyMatch(own -> own.name().equals(name)));
  }

  /** The lane itself if its queue is known, or else that of a queue which is made for it. */
  Target targetOf(long lane) {
    long id = lane >>> Byte.SIZE;
    Definition owner = id <= lastSalvagedId ? definitions.get(id) : null;
    if (owner != null
        && owner.kind().equals(QUEUE)
        && (lane & PRIORITY_MASK)
            <= QueueSettings.of(owner.fields().table("arguments")).maxPriority()) {
      Identity queue = identity(owner);
      return new Target(Resource.queue(queue.name, queue.host), lane);
    }
    return shelters.computeIfAbsent(id, _ -> newShelter());
  }

  private Target newShelter() {
    String host = VirtualHosts.DEFAULT;
    requireHost(host);
    int number = 1;
    while (exists(QUEUE, host, "recovered-" + number)) {
      number++;
    }
    Resource queue = Resource.queue("recovered-" + number, host);
    findings.accept(queue + " is new, and takes messages whose own queue is unknown");
    long id = add(QUEUE, FieldTable.EMPTY.with("vhost", host).with("name", queue.name()));
    return new Target(queue, id << Byte.SIZE);
  }
}
