package io.warrenmq.broker;

import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.routing.VirtualHost;
import org.jspecify.annotations.Nullable;

/**
 * A queue at one moment.
 *
 * @param policy the one that applies to it, if any
 */
public record QueueInfo(
    Definitions.Queue definition,
    boolean exclusive,
    Definitions.@Nullable Policy policy,
    Counts counts) {

  static QueueInfo of(VirtualHost host, Queue queue) {
    return new QueueInfo(
        Translation.outward(host.name(), queue.declaration()),
        queue.declaration().exclusive(),
        Translation.outwardIfAny(host.name(), host.policies().of(queue.declaration())),
        Counts.of(queue.stats()));
  }

  public String virtualHost() {
    return definition.virtualHost();
  }

  public String name() {
    return definition.name();
  }

  public long ready() {
    return counts.ready();
  }

  public long unacknowledged() {
    return counts.unacknowledged();
  }

  public int consumers() {
    return counts.consumers();
  }
}
