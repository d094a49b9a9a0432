package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.warrenmq.client.Binding;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.TopologyException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.common.TopicConfig;
import org.apache.rocketmq.common.constant.PermName;
import org.apache.rocketmq.common.filter.ExpressionType;
import org.apache.rocketmq.remoting.protocol.heartbeat.SubscriptionData;
import org.apache.rocketmq.remoting.protocol.subscription.SimpleSubscriptionData;

/** Declares and deletes exchanges as topics, queues as groups, and bindings as subscriptions. */
record Topology(Wire wire, Cluster cluster, Groups groups) {
  private static final int PARTS_PER_BROKER = 4;
  private static final long ROUTE_POLL_MILLIS = 10;

  void declare(Exchange exchange) {
    String topic = Names.topic(exchange.name());
    if (!Set.of("direct", "fanout", "topic").contains(exchange.type())) {
      throw RocketTransport.unsupported(exchange.type() + " exchanges");
    } else if (exchange.autoDelete() || exchange.internal() || !exchange.arguments().isEmpty()) {
      throw RocketTransport.unsupported(
          "auto-deleted or internal exchanges, or arguments such as an alternate: '"
              + exchange.name()
              + "'");
    } else if (exchange.mode() != Declarable.Mode.MUST_EXIST) {
      ensureTopic(topic);
    } else if (cluster.route(topic).isEmpty()) {
      throw missing("exchange", exchange.name());
    }
  }

  static void requireSupported(Queue queue) {
    Map<String, Object> arguments = new TreeMap<>(queue.arguments());
    arguments.remove("x-queue-type", "classic");
    if (!arguments.isEmpty()) {
      throw RocketTransport.unsupported(
          "the arguments " + arguments + " of queue '" + queue.name() + "'");
    } else if (queue.autoDelete()) {
      throw RocketTransport.unsupported("auto-deleted queues such as '" + queue.name() + "'");
    }
  }

  void declare(Queue queue) {
    if (queue.mode() == Declarable.Mode.MUST_EXIST && !exists(queue)) {
      throw missing("queue", queue.name());
    }
    String group = Names.group(queue.name());
    if (queue.mode() != Declarable.Mode.MUST_EXIST) {
      groups.change(group, _ -> {});
    }
    ensureTopic(Names.ownTopic(group));
  }

  boolean exists(Queue queue) {
    String group = Names.group(queue.name());
    return cluster.route(Names.ownTopic(group)).isPresent() || groups.all().containsKey(group);
  }

  void bind(Binding binding) {
    String group = groupOf(binding);
    SimpleSubscriptionData entry = Filter.entryOf(binding);
    List<Part> parts =
        cluster
            .route(entry.getTopic())
            .orElseThrow(() -> missing("exchange", binding.source().name()))
            .readable();
    groups.change(
        group,
        bindings -> {
          boolean first =
              bindings.stream().noneMatch(old -> old.getTopic().equals(entry.getTopic()));
          bindings.add(entry);
          Filter merged = requireNonNull(Groups.filtersOf(bindings).get(entry.getTopic()));
          Offsets offsets = new Offsets(wire, group);
          for (Part part : parts) {
            if (part.id() == 0 && merged.type().equals(ExpressionType.SQL92)) {
              checkSql(part, group, merged);
            }
            if (offsets.stored(part).isEmpty()) {
              offsets.store(part, first ? offsets.end(part) : offsets.start(part));
            }
          }
        });
  }

  void unbind(Binding binding) {
    if (binding.target() instanceof Queue queue && exists(queue)) {
      groups.change(groupOf(binding), bindings -> bindings.remove(Filter.entryOf(binding)));
    }
  }

  void delete(Exchange exchange) {
    String topic = Names.topic(exchange.name());
    for (String group :
        cluster.route(topic).map(route -> groups.readersOf(topic, route)).orElse(Set.of())) {
      if (groups.filters(group).containsKey(topic)) {
        groups.change(
            group, bindings -> bindings.removeIf(binding -> binding.getTopic().equals(topic)));
      }
    }
    deleteTopic(topic);
  }

  void deleteQueue(String group) {
    deleteTopic(Names.ownTopic(group));
    deleteTopic(MixAll.getRetryTopic(group));
    groups.delete(group);
  }

  static TopologyException missing(String kind, String name) {
    return new TopologyException("There is no " + kind + " '" + name + "' on RocketMQ", null);
  }

  private static String groupOf(Binding binding) {
    if (binding.target() instanceof Queue queue) {
      return Names.group(queue.name());
    }
    throw RocketTransport.unsupported("bindings between exchanges");
  }

  private void checkSql(Part part, String group, Filter filter) {
    SubscriptionData subscription = new SubscriptionData(part.topic(), filter.expression());
    subscription.setExpressionType(filter.type());
    wire.run(
        "filter by " + filter.expression(),
        () ->
            wire.api.checkClientInBroker(
                part.address(), group, wire.clientId, subscription, wire.timeoutMillis));
  }

  /** A topic that exists is left as it is. */
  private void ensureTopic(String topic) {
    if (cluster.route(topic).isPresent()) {
      return;
    }
    Collection<String> masters = cluster.masters().values();
    TopicConfig config =
        new TopicConfig(
            topic, PARTS_PER_BROKER, PARTS_PER_BROKER, PermName.PERM_READ | PermName.PERM_WRITE);
    masters.forEach(address ->
        wire.run(
            "create the topic " + topic,
            () -> wire.api.createTopic(address, topic, config, wire.timeoutMillis)));
    long start = System.nanoTime();
    while (cluster.peek(topic).map(route -> route.readable().size()).orElse(0)
        < PARTS_PER_BROKER * masters.size()) {
      if (System.nanoTime() - start > MILLISECONDS.toNanos(wire.timeoutMillis)) {
        throw new ConnectionException(
            "The name server has not heard of the new topic " + topic, null);
      }
      wire.pause(ROUTE_POLL_MILLIS);
    }
  }

  private void deleteTopic(String topic) {
    for (String address : cluster.askMasters()) {
      wire.run(
          "delete the topic " + topic,
          () -> wire.api.deleteTopicInBroker(address, topic, wire.timeoutMillis));
    }
    cluster.deleteRoute(topic);
  }
}
