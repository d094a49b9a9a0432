package io.warrenmq.client;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Declares, deletes and looks at topology. Thread-safe; each call blocks, for at most the client's
 * timeout per step.
 */
public final class Admin {
  private final Core core;

  Admin(Core core) {
    this.core = core;
  }

  /**
   * Declares these in dependency order, and again after every reconnect until they are deleted.
   *
   * @throws TopologyException if one exists with other settings, or must exist and does not
   */
  public void declare(Declarable... topology) {
    declare(List.of(topology));
  }

  /** As {@link #declare(Declarable...)}. */
  public void declare(Collection<? extends Declarable> topology) {
    core.topology.declare(topology);
  }

  /**
   * Deletes an exchange, or a queue with its messages, or removes a binding. What is missing is no
   * error.
   */
  public void delete(Declarable declarable) {
    core.topology.forget(declarable);
    core.transport.delete(declarable);
  }

  /** Removes a binding, as {@link #delete} does. */
  public void unbind(Binding binding) {
    delete(binding);
  }

  /** Drops a queue's ready messages and returns their number. */
  public long purge(Queue queue) {
    return core.transport.purge(queue);
  }

  /** A queue's name and counts on the broker, or nothing if it does not exist. */
  public Optional<QueueInfo> info(Queue queue) {
    return core.transport.info(queue);
  }

  /**
   * The messages that failed in this queue: those in {@code <queue>.parked}, and those in the
   * queues that this client has declared on its dead-letter route.
   */
  public ParkedMessages parked(Queue queue) {
    return new ParkedMessages(core, new Parking(core, queue).holders(), queue.name());
  }

  /** All parked and dead-lettered messages that this queue holds, wherever they failed. */
  public ParkedMessages parkedIn(Queue holder) {
    return new ParkedMessages(core, List.of(holder), null);
  }
}
