package io.warrenmq.rocketmq;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.WarrenException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.header.NotifyConsumerIdsChangedRequestHeader;
import org.apache.rocketmq.remoting.protocol.heartbeat.ConsumeType;
import org.apache.rocketmq.remoting.protocol.heartbeat.ConsumerData;
import org.apache.rocketmq.remoting.protocol.heartbeat.HeartbeatData;
import org.apache.rocketmq.remoting.protocol.heartbeat.MessageModel;
import org.apache.rocketmq.remoting.protocol.heartbeat.ProducerData;
import org.apache.rocketmq.remoting.protocol.heartbeat.SubscriptionData;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this client known to every master, as a producer and in its consumer groups. */
final class Presence {
  static final String PRODUCER_GROUP = "warren";

  private static final Logger LOG = LoggerFactory.getLogger(Presence.class);
  private static final long RETRY_MILLIS = 250;

  /** A broker forgets a client after two minutes of silence, and a lock after one. */
  private static final long LONGEST_SILENCE_MILLIS = 20_000;

  private final Wire wire;
  private final Cluster cluster;
  private final long beatNanos;
  private final Set<String> producerGroups = ConcurrentHashMap.newKeySet();
  private final Map<String, List<RocketSubscription>> members = new ConcurrentHashMap<>();
  private final Set<String> greeted = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean interrupted = new AtomicBoolean();
  private volatile @Nullable String problem;

  Presence(Wire wire, Cluster cluster, Duration heartbeat) {
    this.wire = wire;
    this.cluster = cluster;
    this.beatNanos = MILLISECONDS.toNanos(Math.min(heartbeat.toMillis(), LONGEST_SILENCE_MILLIS));
    producerGroups.add(PRODUCER_GROUP);
    wire.handle(
        RequestCode.NOTIFY_CONSUMER_IDS_CHANGED,
        (_, request) -> {
          rebalance(
              request
                  .decodeCommandCustomHeader(NotifyConsumerIdsChangedRequestHeader.class)
                  .getConsumerGroup());
          return null;
        });
  }

  /** Greets the brokers or throws, and from then on keeps at it. */
  void start(Runnable onLoss, Runnable onReturn, Runnable onBeat) {
    cluster.askMasters();
    greet();
    wire.onClose(address -> {
      if (greeted.remove(address)) {
        interrupted.set(true);
        onLoss.run();
      }
    });
    watch(System.nanoTime(), onReturn, onBeat);
  }

  private void watch(long beatenNanos, Runnable onReturn, Runnable onBeat) {
    wire.after(
        RETRY_MILLIS,
        () -> {
          long now = System.nanoTime();
          boolean due = interrupted.get() || now - beatenNanos > beatNanos;
          if (due) {
            beat(onReturn, onBeat);
          }
          watch(due ? now : beatenNanos, onReturn, onBeat);
        });
  }

  private void beat(Runnable onReturn, Runnable onBeat) {
    boolean returning = interrupted.getAndSet(false);
    try {
      cluster.askMasters();
      returning |= greet();
      if (returning) {
        onReturn.run();
      }
      onBeat.run();
      problem = null;
    } catch (RuntimeException failure) {
      if (problem == null) {
        LOG.warn("Lost RocketMQ, and will try again: {}", failure.getMessage());
      }
      problem = String.valueOf(failure.getMessage());
      interrupted.set(true);
    }
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  void addProducerGroup(String group) {
    producerGroups.add(group);
    try {
      greet();
    } catch (RuntimeException failure) {
      producerGroups.remove(group);
      throw failure;
    }
  }

  synchronized void join(String group, RocketSubscription subscription) {
    members.computeIfAbsent(group, _ -> new CopyOnWriteArrayList<>()).add(subscription);
    greet();
    rebalance(group);
  }

  synchronized void leave(String group, RocketSubscription subscription) {
    List<RocketSubscription> local = members.get(group);
    if (local != null && local.remove(subscription) && local.isEmpty()) {
      members.remove(group);
      for (String address : greeted) {
        wire.run(
            "leave the group " + group,
            () ->
                wire.api.unregisterClient(address, wire.clientId, null, group, wire.timeoutMillis));
      }
    }
    rebalance(group);
  }

  /** This client's own subscriptions in a group, which count as one member. */
  List<RocketSubscription> local(String group) {
    return List.copyOf(members.getOrDefault(group, List.of()));
  }

  /** The clients in a group, in order. */
  List<String> members(String group) {
    Set<String> clients = new TreeSet<>();
    for (String address : greeted) {
      wire.find(
              "list the group " + group,
              ResponseCode.SYSTEM_ERROR,
              () -> wire.api.getConsumerIdListByGroup(address, group, wire.timeoutMillis))
          .ifPresent(clients::addAll);
    }
    return List.copyOf(clients);
  }

  void rebalance(String group) {
    local(group).forEach(RocketSubscription::balanceSoon);
  }

  /** Throws unless a master answers. Returns whether one of them is new. */
  private synchronized boolean greet() {
    HeartbeatData heartbeat = heartbeat();
    WarrenException failure = null;
    boolean anyNew = false;
    for (String address : cluster.masters().values()) {
      try {
        wire.run(
            "reach the broker at " + address,
            () -> wire.api.sendHeartbeat(address, heartbeat, wire.timeoutMillis));
        anyNew |= greeted.add(address);
      } catch (WarrenException silent) {
        greeted.remove(address);
        failure = silent;
      }
    }
    if (failure != null && greeted.isEmpty()) {
      throw new ConnectionException(String.valueOf(failure.getMessage()), failure);
    }
    return anyNew;
  }

  private HeartbeatData heartbeat() {
    HeartbeatData heartbeat = new HeartbeatData();
    heartbeat.setClientID(wire.clientId);
    for (String group : producerGroups) {
      ProducerData producer = new ProducerData();
      producer.setGroupName(group);
      heartbeat.getProducerDataSet().add(producer);
    }
    for (String group : members.keySet()) {
      ConsumerData consumer = new ConsumerData();
      consumer.setGroupName(group);
      consumer.setConsumeType(ConsumeType.CONSUME_PASSIVELY);
      consumer.setMessageModel(MessageModel.CLUSTERING);
      consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
      // Each pull carries its filter, so this cannot be out of date.
      consumer
          .getSubscriptionDataSet()
          .add(new SubscriptionData(Names.ownTopic(group), SubscriptionData.SUB_ALL));
      heartbeat.getConsumerDataSet().add(consumer);
    }
    return heartbeat;
  }
}
