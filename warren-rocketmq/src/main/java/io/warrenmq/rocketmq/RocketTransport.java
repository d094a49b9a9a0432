package io.warrenmq.rocketmq;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.QueueInfo;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.WarrenException;
import io.warrenmq.client.spi.Outgoing;
import io.warrenmq.client.spi.Puller;
import io.warrenmq.client.spi.Session;
import io.warrenmq.client.spi.Subscriber;
import io.warrenmq.client.spi.Subscription;
import io.warrenmq.client.spi.Transport;
import io.warrenmq.client.spi.TransportSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.rocketmq.common.message.MessageConst;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the parts of the transport together. */
final class RocketTransport implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(RocketTransport.class);
  private static final int MOST_SENDERS = 10_000;

  private final Wire wire;
  private final Groups groups;
  private final Topology topology;
  private final ExclusiveQueues exclusiveQueues;
  private final Presence presence;
  private final Requests requests;
  private final CheckBacks checkBacks;

  /** By destination without its tag, which spares each send the encoding of its topic's name. */
  private final Map<Destination, TopicSender> senders = new ConcurrentHashMap<>();

  RocketTransport(TransportSettings settings) {
    RocketUri uri = RocketUri.of(settings);
    wire = new Wire(uri, settings);
    Cluster cluster = new Cluster(wire, uri);
    groups = new Groups(wire, cluster);
    topology = new Topology(wire, cluster, groups);
    exclusiveQueues = new ExclusiveQueues(topology);
    presence = new Presence(wire, cluster, settings.heartbeat());
    requests = new Requests(wire, cluster);
    checkBacks = new CheckBacks(wire, presence);
    try {
      presence.start(requests::linkLost, settings.restore(), this::keepHouse);
    } catch (RuntimeException failure) {
      wire.close();
      throw failure;
    }
  }

  static UnsupportedFeatureException unsupported(String feature) {
    return new UnsupportedFeatureException("RocketMQ", feature);
  }

  @Override
  public void send(Outgoing outgoing) {
    Destination to = outgoing.destination();
    if (to.exchange().startsWith(Messages.REPLY)) {
      requests.reply(outgoing);
      return;
    }
    Parcel parcel =
        new Parcel(outgoing, to.isQueue() ? "" : to.routingKey(), systemProperties(outgoing));
    Destination topic = to.isQueue() ? to : new Destination(to.exchange(), "");
    senders.computeIfAbsent(topic, _ -> new TopicSender(groups, topic)).add(parcel);
  }

  private Map<String, String> systemProperties(Outgoing outgoing) {
    Object extension = outgoing.extension();
    boolean delayed = !outgoing.delay().isZero();
    if (extension instanceof HalfMessage half) {
      if (delayed) {
        throw unsupported("a delay on a transactional message");
      }
      return half.properties();
    } else if (extension != null && extension != RocketOptions.Extension.ONE_WAY) {
      throw unsupported("the extension " + extension.getClass().getName());
    }
    Map<String, String> properties =
        new HashMap<>(outgoing.expectsReply() ? requests.expect(outgoing) : Map.of());
    if (delayed) {
      properties.put(
          MessageConst.PROPERTY_TIMER_DELAY_MS, Long.toString(outgoing.delay().toMillis() + 1));
    }
    return properties;
  }

  @Override
  public Destination replyDestination(String replyTo) {
    return replyTo.startsWith(Messages.REPLY)
        ? Destination.parse(replyTo)
        : Destination.queue(replyTo);
  }

  @Override
  public void declare(Declarable declarable) {
    switch (declarable) {
      case Exchange exchange -> topology.declare(exchange);
      case Binding binding -> topology.bind(binding);
      case Queue queue -> {
        Topology.requireSupported(queue);
        if (queue.exclusive()) {
          exclusiveQueues.declare(queue);
        } else {
          topology.declare(queue);
        }
      }
    }
    changed(declarable);
  }

  @Override
  public void delete(Declarable declarable) {
    switch (declarable) {
      case Exchange exchange -> topology.delete(exchange);
      case Binding binding -> topology.unbind(binding);
      case Queue queue -> {
        String group = Names.group(queue.name());
        topology.deleteQueue(group);
        exclusiveQueues.disown(group);
      }
    }
    senders.values().forEach(TopicSender::forget);
    changed(declarable);
  }

  private void changed(Declarable declarable) {
    if (declarable instanceof Binding binding && binding.target() instanceof Queue queue) {
      presence.rebalance(Names.group(queue.name()));
    }
  }

  @Override
  public long purge(Queue queue) {
    throw unsupported("purging a queue");
  }

  @Override
  public Optional<QueueInfo> info(Queue queue) {
    if (!topology.exists(queue)) {
      return Optional.empty();
    }
    GroupReader reader = new GroupReader(groups, queue);
    List<RocketSubscription> local = presence.local(reader.group);
    long messages = 0;
    for (Part part : reader.parts().keySet()) {
      long handedOut =
          local.stream()
              .flatMap(it -> it.handedOut(part).stream())
              .findFirst()
              .orElseGet(() -> reader.offsets.start(part));
      messages += Math.max(0, reader.offsets.end(part) - handedOut);
    }
    return Optional.of(
        new QueueInfo(queue.name(), messages, presence.members(reader.group).size()));
  }

  @Override
  public Subscription subscribe(Queue queue, int prefetch, boolean ordered, Subscriber subscriber) {
    RocketSubscription subscription =
        new RocketSubscription(
            wire, presence, new GroupReader(groups, queue), prefetch, ordered, subscriber);
    try {
      subscription.resume();
      return subscription;
    } catch (RuntimeException failure) {
      subscription.close();
      throw failure;
    }
  }

  @Override
  public Puller pull(Queue queue) {
    if (!topology.exists(queue)) {
      throw Topology.missing("queue", queue.name());
    }
    return new RocketPuller(wire, new GroupReader(groups, queue));
  }

  @Override
  public Session openSession(boolean transactional) {
    if (transactional) {
      throw unsupported("AMQP's transactions; it has LocalTransactions");
    }
    return new Batching(this);
  }

  @Override
  public Optional<String> problem() {
    return presence.problem();
  }

  @Override
  public <T> Optional<T> unwrap(Class<T> type) {
    return Optional.of(checkBacks).filter(type::isInstance).map(type::cast);
  }

  @Override
  public void close() {
    try {
      exclusiveQueues.close();
    } catch (WarrenException failure) {
      LOG.warn(
          "An exclusive queue stays until a client declares another: {}", failure.getMessage());
    } finally {
      wire.close();
    }
  }

  private void keepHouse() {
    exclusiveQueues.renew();
    if (senders.size() > MOST_SENDERS) {
      senders.values().removeIf(TopicSender::isIdle);
    }
  }

  /** An {@code invoke}: its sends do not wait, so they leave in batches. */
  private record Batching(Transport transport) implements Session {
    @Override
    public void send(Outgoing outgoing) {
      transport.send(outgoing);
    }

    @Override
    public Puller pull(Queue queue) {
      return transport.pull(queue);
    }

    @Override
    public com.rabbitmq.client.Channel channel() {
      throw unsupported("a native channel");
    }

    @Override
    public void commit() {
      throw unsupported("AMQP's transactions");
    }

    @Override
    public void close() {}
  }
}
