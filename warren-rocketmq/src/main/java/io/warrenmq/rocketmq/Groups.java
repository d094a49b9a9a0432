package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.warrenmq.client.ConnectionException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.subscription.SimpleSubscriptionData;
import org.apache.rocketmq.remoting.protocol.subscription.SubscriptionGroupConfig;

/**
 * Consumer groups with their bindings, which every master keeps in the group's configuration. All
 * clients thus read a group through the same, merged, subscription.
 */
record Groups(Wire wire, Cluster cluster) {
  private static final long LOCK_POLL_MILLIS = 20;

  /** Asking for a single group would create it. */
  Map<String, SubscriptionGroupConfig> all() {
    Map<String, SubscriptionGroupConfig> all = new HashMap<>();
    for (String address : cluster.askMasters()) {
      all.putAll(
          wire.call(
                  "list the consumer groups",
                  () -> wire.api.getAllSubscriptionGroup(address, wire.timeoutMillis))
              .getSubscriptionGroupTable());
    }
    return all;
  }

  /**
   * By topic. Empty for a group that Warren has not declared. Every master is asked, since one that
   * was away lacks the bindings made meanwhile.
   */
  Map<String, Filter> filters(String group) {
    Set<SimpleSubscriptionData> bindings = new HashSet<>();
    ConnectionException failure = null;
    for (String address : cluster.masters().values()) {
      try {
        bindings.addAll(bindingsIn(read(address, group)));
      } catch (ConnectionException silent) {
        failure = silent;
      }
    }
    if (failure != null && bindings.isEmpty()) {
      throw failure;
    }
    return filtersOf(bindings);
  }

  /** Those that read a topic or have done so, whoever declared them. */
  Set<String> readersOf(String topic, Cluster.Route route) {
    Set<String> groups = new HashSet<>();
    route.readable().stream()
        .map(Part::address)
        .distinct()
        .forEach(address ->
            groups.addAll(
                wire.call(
                        "ask who reads " + topic,
                        () -> wire.api.queryTopicConsumeByWho(address, topic, wire.timeoutMillis))
                    .getGroupList()));
    return groups;
  }

  /** Changes a group's bindings, one client at a time. Makes the group if it is missing. */
  void change(String group, Consumer<Set<SimpleSubscriptionData>> change) {
    List<String> masters = List.copyOf(cluster.askMasters());
    Locks locks = new Locks(wire, group, UUID.randomUUID().toString());
    List<Part> turn = List.of(new Part(Names.ownTopic(group), "bindings", 0, masters.getFirst()));
    for (long start = System.nanoTime(); locks.take(turn).isEmpty(); wire.pause(LOCK_POLL_MILLIS)) {
      if (System.nanoTime() - start > MILLISECONDS.toNanos(wire.timeoutMillis)) {
        throw new ConnectionException(
            "Cannot lock the group " + group + " at " + masters.getFirst(), null);
      }
    }
    try {
      Map<String, SubscriptionGroupConfig> configs = new HashMap<>();
      masters.forEach(address -> configs.put(address, read(address, group)));
      Set<SimpleSubscriptionData> bindings = new HashSet<>();
      configs.values().forEach(config -> bindings.addAll(bindingsIn(config)));
      bindings.add(Filter.everything(Names.ownTopic(group)));
      change.accept(bindings);
      configs.forEach((address, config) -> {
        if (!bindings.equals(bindingsIn(config))) {
          config.setSubscriptionDataSet(bindings);
          wire.run(
              "change the group " + group,
              () -> wire.api.createSubscriptionGroup(address, config, wire.timeoutMillis));
        }
      });
    } finally {
      locks.release(turn);
    }
  }

  void delete(String group) {
    for (String address : cluster.askMasters()) {
      wire.run(
          "delete the group " + group,
          () -> wire.api.deleteSubscriptionGroup(address, group, true, wire.timeoutMillis));
    }
  }

  static Set<SimpleSubscriptionData> bindingsIn(SubscriptionGroupConfig config) {
    return requireNonNullElse(config.getSubscriptionDataSet(), Set.of());
  }

  static Map<String, Filter> filtersOf(Set<SimpleSubscriptionData> bindings) {
    return bindings.stream()
        .collect(
            Collectors.groupingBy(
                SimpleSubscriptionData::getTopic,
                Collectors.collectingAndThen(Collectors.toSet(), Filter::new)));
  }

  private SubscriptionGroupConfig read(String address, String group) {
    return wire.find(
            "read the group " + group,
            ResponseCode.SUBSCRIPTION_GROUP_NOT_EXIST,
            () -> wire.api.getSubscriptionGroupConfig(address, group, wire.timeoutMillis))
        .orElseGet(() -> {
          SubscriptionGroupConfig fresh = new SubscriptionGroupConfig();
          fresh.setGroupName(group);
          return fresh;
        });
  }
}
