package io.warrenmq.rocketmq;

import io.warrenmq.client.ConnectionException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.remoting.protocol.body.LockBatchRequestBody;
import org.apache.rocketmq.remoting.protocol.body.UnlockBatchRequestBody;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The brokers' locks on a group's parts. One ends a minute after it was last taken. */
record Locks(Wire wire, String group, String holder) {
  private static final Logger LOG = LoggerFactory.getLogger(Locks.class);

  /** Takes or renews what it can. A silent broker grants nothing. */
  Set<Part> take(Collection<Part> parts) {
    Set<Part> taken = new HashSet<>();
    onEachBroker(
        parts,
        (address, there) -> {
          LockBatchRequestBody request = new LockBatchRequestBody();
          request.setConsumerGroup(group);
          request.setClientId(holder);
          request.setMqSet(queuesOf(there));
          Set<MessageQueue> granted =
              wire.call(
                  "lock a queue", () -> wire.api.lockBatchMQ(address, request, wire.timeoutMillis));
          there.stream().filter(part -> granted.contains(part.queue())).forEach(taken::add);
        });
    return taken;
  }

  void release(Collection<Part> parts) {
    onEachBroker(
        parts,
        (address, there) -> {
          UnlockBatchRequestBody request = new UnlockBatchRequestBody();
          request.setConsumerGroup(group);
          request.setClientId(holder);
          request.setMqSet(queuesOf(there));
          wire.run(
              "unlock a queue",
              () -> wire.api.unlockBatchMQ(address, request, wire.timeoutMillis, false));
        });
  }

  private static Set<MessageQueue> queuesOf(List<Part> parts) {
    return parts.stream().map(Part::queue).collect(Collectors.toSet());
  }

  private static void onEachBroker(Collection<Part> parts, BiConsumer<String, List<Part>> action) {
    parts.stream()
        .collect(Collectors.groupingBy(Part::address))
        .forEach((address, there) -> {
          try {
            action.accept(address, there);
          } catch (ConnectionException silent) {
            LOG.debug("No answer from {}", address, silent);
          }
        });
  }
}
