package io.warrenmq.broker.routing;

import io.warrenmq.broker.auth.Access;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.queue.Queue;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Who owns each exclusive queue. Changed under the virtual host's lock, and checked without it. */
final class ExclusiveQueues {
  private final Map<Queue, Access> owners = new ConcurrentHashMap<>();
  private final Map<Access, Set<Queue>> byOwner = new ConcurrentHashMap<>();

  void add(Queue queue, Access owner) {
    owners.put(queue, owner);
    byOwner.computeIfAbsent(owner, _ -> new HashSet<>()).add(queue);
  }

  void remove(Queue queue) {
    Access owner = owners.remove(queue);
    if (owner != null) {
      byOwner.computeIfPresent(owner, (_, own) -> own.remove(queue) && own.isEmpty() ? null : own);
    }
  }

  boolean hasAny(Access owner) {
    return byOwner.containsKey(owner);
  }

  List<Queue> ownedBy(Access owner) {
    return List.copyOf(byOwner.getOrDefault(owner, Set.of()));
  }

  void requireUsable(Queue queue, Access access) {
    if (queue.declaration().exclusive() && !access.equals(owners.get(queue))) {
      throw locked(queue);
    }
  }

  static AmqpException locked(Queue queue) {
    return ReplyCode.RESOURCE_LOCKED.error(
        "cannot obtain exclusive access to locked %s. It could be originally declared on another"
            + " connection or the exclusive property value does not match that of the original"
            + " declaration.",
        queue.resource());
  }
}
