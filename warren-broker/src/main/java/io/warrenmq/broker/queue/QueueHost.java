package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Message;
import java.util.List;
import java.util.function.Predicate;

/** What a queue needs of its virtual host. It is never called under the queue's lock. */
public interface QueueHost {
  String name();

  /**
   * Routes a dead letter to the queues that pass the test. Returns whether all, and any, took it.
   */
  boolean deadLetter(Message message, List<String> routingKeys, Predicate<Queue> wanted);

  /** Keeps the topology from changing meanwhile. To be taken before any lock of a queue's. */
  void whileUnchanged(Runnable work);

  /** Deletes the queue if {@link Queue#deleteIfAbandoned} agrees. */
  void deleteIfAbandoned(Queue queue);
}
