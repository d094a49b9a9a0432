package io.warrenmq.rocketmq;

import io.warrenmq.client.ConnectionException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.common.constant.PermName;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.body.ClusterInfo;
import org.apache.rocketmq.remoting.protocol.route.BrokerData;
import org.apache.rocketmq.remoting.protocol.route.QueueData;
import org.apache.rocketmq.remoting.protocol.route.TopicRouteData;

/** Asks the name servers where brokers and topics are. Thread-safe. */
final class Cluster {
  record Route(List<Part> readable, List<Part> writable) {}

  private final Wire wire;
  private final RocketUri uri;
  private volatile Map<String, String> masters = Map.of();

  Cluster(Wire wire, RocketUri uri) {
    this.wire = wire;
    this.uri = uri;
  }

  /** Their addresses by name, in order, as last seen. */
  Map<String, String> masters() {
    return masters;
  }

  /** Asks for the masters, of which there is at least one. */
  Collection<String> askMasters() {
    ClusterInfo info =
        wire.call(
            "reach the name server at " + uri,
            () -> wire.api.getBrokerClusterInfo(wire.timeoutMillis));
    Set<String> clusters = new TreeSet<>(info.getClusterAddrTable().keySet());
    if (uri.cluster().isEmpty() && clusters.size() > 1) {
      throw new ConnectionException(
          "The name server knows the clusters "
              + clusters
              + "; end the URI with one, as in /"
              + clusters.iterator().next(),
          null);
    }
    Map<String, String> found = new TreeMap<>();
    for (BrokerData broker : info.getBrokerAddrTable().values()) {
      if (isOurs(broker)) {
        masterOf(broker).ifPresent(address -> found.put(broker.getBrokerName(), address));
      }
    }
    if (found.isEmpty()) {
      throw new ConnectionException(
          "The name server at "
              + uri
              + " knows no master broker"
              + uri.cluster().map(name -> " in " + name).orElse(""),
          null);
    }
    masters = found;
    return found.values();
  }

  /** Empty if the topic does not exist. */
  Optional<Route> route(String topic) {
    return peek(topic)
        .or(() -> {
          // No topic has a route while the brokers are away, and that must not pass for a
          // refusal.
          askMasters();
          return peek(topic);
        });
  }

  /** Empty also during an outage. */
  Optional<Route> peek(String topic) {
    return wire.find(
            "look up the topic " + topic,
            ResponseCode.TOPIC_NOT_EXIST,
            () -> wire.api.getTopicRouteInfoFromNameServer(topic, wire.timeoutMillis))
        .filter(data -> data.getBrokerDatas().stream().anyMatch(this::isOurs))
        .map(data ->
            new Route(
                parts(
                    topic,
                    data,
                    queues ->
                        PermName.isReadable(queues.getPerm()) ? queues.getReadQueueNums() : 0),
                parts(
                    topic,
                    data,
                    queues ->
                        PermName.isWriteable(queues.getPerm()) ? queues.getWriteQueueNums() : 0)));
  }

  /** Has the name servers drop a topic's route, but not to other clusters' brokers. */
  void deleteRoute(String topic) {
    String name = uri.cluster().orElse(null);
    for (String address : uri.nameServers()) {
      wire.run(
          "delete the topic " + topic,
          () -> wire.api.deleteTopicInNameServer(address, name, topic, wire.timeoutMillis));
    }
  }

  private boolean isOurs(BrokerData broker) {
    return uri.cluster().map(name -> name.equals(broker.getCluster())).orElse(true);
  }

  private List<Part> parts(String topic, TopicRouteData data, ToIntFunction<QueueData> count) {
    Map<String, String> addresses = new HashMap<>();
    data.getBrokerDatas().stream()
        .filter(this::isOurs)
        .forEach(broker ->
            masterOf(broker).ifPresent(address -> addresses.put(broker.getBrokerName(), address)));
    List<Part> parts = new ArrayList<>();
    for (QueueData queues : data.getQueueDatas()) {
      String address = addresses.get(queues.getBrokerName());
      for (int id = 0; address != null && id < count.applyAsInt(queues); id++) {
        parts.add(new Part(topic, queues.getBrokerName(), id, address));
      }
    }
    parts.sort(Part.ORDER);
    return parts;
  }

  private static Optional<String> masterOf(BrokerData broker) {
    return Optional.ofNullable(broker.getBrokerAddrs().get(MixAll.MASTER_ID));
  }
}
