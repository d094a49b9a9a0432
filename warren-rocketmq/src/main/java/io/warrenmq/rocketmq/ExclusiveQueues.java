package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.Queue;
import io.warrenmq.client.TopologyException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.rocketmq.remoting.protocol.subscription.SimpleSubscriptionData;
import org.apache.rocketmq.remoting.protocol.subscription.SubscriptionGroupConfig;

/**
 * Queues that end with their client, which RocketMQ does not have. Each is a group whose owner
 * holds a lock; one whose lock has run out is deleted by the next client that declares any.
 */
final class ExclusiveQueues {
  private static final String MARK = "EXCLUSIVE";

  private final Topology topology;
  private final Set<String> owned = ConcurrentHashMap.newKeySet();

  ExclusiveQueues(Topology topology) {
    this.topology = topology;
  }

  synchronized void declare(Queue queue) {
    String group = Names.group(queue.name());
    if (!owned.contains(group)) {
      Map<String, SubscriptionGroupConfig> all = topology.groups().all();
      if ((all.containsKey(group) && !isExclusive(requireNonNull(all.get(group))))
          || !hold(group)) {
        throw new TopologyException(
            "Queue '" + queue.name() + "' exists, and is durable or another client's", null);
      }
      all.forEach((name, config) -> {
        if (isExclusive(config) && !owned.contains(name) && hold(name)) {
          topology.deleteQueue(name);
          if (!name.equals(group)) {
            locks(name).release(lease(name));
          }
        }
      });
      owned.add(group);
    }
    topology.groups().change(group, bindings -> bindings.add(mark(group)));
    topology.declare(queue);
  }

  /** After a deletion the name is free, and a later queue of that name must outlive this client. */
  synchronized void disown(String group) {
    if (owned.remove(group)) {
      locks(group).release(lease(group));
    }
  }

  synchronized void renew() {
    owned.forEach(this::hold);
  }

  synchronized void close() {
    for (String group : owned) {
      topology.deleteQueue(group);
      locks(group).release(lease(group));
    }
    owned.clear();
  }

  private boolean hold(String group) {
    return !locks(group).take(lease(group)).isEmpty();
  }

  private Locks locks(String group) {
    return new Locks(topology.wire(), group, topology.wire().clientId);
  }

  private List<Part> lease(String group) {
    return List.of(
        new Part(
            Names.ownTopic(group),
            MARK,
            0,
            topology.cluster().masters().values().iterator().next()));
  }

  private static SimpleSubscriptionData mark(String group) {
    return new SimpleSubscriptionData(Names.ownTopic(group), MARK, MARK, 0);
  }

  private static boolean isExclusive(SubscriptionGroupConfig config) {
    return Groups.bindingsIn(config).contains(mark(config.getGroupName()));
  }
}
