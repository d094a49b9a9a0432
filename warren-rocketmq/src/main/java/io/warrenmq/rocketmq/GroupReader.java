package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNullElse;

import io.warrenmq.client.Queue;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.WarrenException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.sysflag.PullSysFlag;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.header.PullMessageRequestHeader;
import org.apache.rocketmq.remoting.protocol.header.PullMessageResponseHeader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a subscription and a puller both do to read a queue. Thread-safe. */
final class GroupReader {
  static final int PULL_SIZE = 32;

  private static final Logger LOG = LoggerFactory.getLogger(GroupReader.class);

  /** The answer to a pull from {@code from} with a filter. */
  record Pulled(Filter filter, long from, long next, List<MessageExt> messages) {
    /** A binding may have been added since the filter was read, so this needs a second look. */
    boolean skipsAny() {
      return !filter.skipsNothing() && next - from > messages.size();
    }
  }

  final String queue;
  final String group;
  final Locks locks;
  final Offsets offsets;
  private final Wire wire;
  private final Groups groups;

  GroupReader(Groups groups, Queue queue) {
    this.wire = groups.wire();
    this.groups = groups;
    this.queue = queue.name();
    group = Names.group(queue.name());
    locks = new Locks(wire, group, wire.clientId + "#" + ThreadLocalRandom.current().nextLong());
    offsets = new Offsets(wire, group);
  }

  /** All that the queue reads, in order. */
  Map<Part, Filter> parts() {
    Map<Part, Filter> parts = new TreeMap<>(Part.ORDER);

    Map<String, Filter> filters = new HashMap<>(groups.filters(group));
    filters.put(Names.ownTopic(group), Filter.ALL);
    // RocketMQ's own consumers may have left retries there.
    filters.put(MixAll.getRetryTopic(group), Filter.ALL);
    filters.forEach((topic, filter) ->
        groups
            .cluster()
            .peek(topic)
            .ifPresent(route -> route.readable().forEach(part -> parts.put(part, filter))));
    return parts;
  }

  Cursor open(Part part) {
    return new Cursor(part, offsets.start(part));
  }

  /** Never blocks. The broker holds the request for up to {@code waitMillis}. */
  CompletableFuture<Pulled> pull(Cursor cursor, Filter filter, int count, long waitMillis) {
    long from = cursor.next();
    PullMessageRequestHeader request = new PullMessageRequestHeader();
    request.setConsumerGroup(group);
    request.setTopic(cursor.part.topic());
    request.setBrokerName(cursor.part.broker());
    request.setQueueId(cursor.part.id());
    request.setQueueOffset(from);
    request.setMaxMsgNums(count);
    request.setMaxMsgBytes(1 << 20);
    request.setSysFlag(PullSysFlag.buildSysFlag(false, waitMillis > 0, true, false));
    request.setCommitOffset(0L);
    request.setSuspendTimeoutMillis(waitMillis);
    request.setSubscription(filter.expression());
    request.setExpressionType(filter.type());
    request.setSubVersion(0L);
    return wire.invoke(
            cursor.part.address(),
            RemotingCommand.createRequestCommand(RequestCode.PULL_MESSAGE, request),
            2 * waitMillis + wire.timeoutMillis)
        .thenApply(response -> read(response, filter, from));
  }

  /** Whether the queue still has the bindings that a pull was made with. */
  boolean isCurrent(Cursor cursor, Filter used) {
    Filter now = groups.filters(group).get(cursor.part.topic());
    return now != null && now.sameAs(used);
  }

  /**
   * Saves a cursor that is no longer read. Stragglers move to the queue's end first, so that
   * nothing acknowledged comes again, unless that would break an order.
   */
  void finish(Cursor cursor, boolean ordered) {
    try {
      List<MessageExt> stragglers = ordered ? List.of() : cursor.stragglers();
      for (Part end :
          stragglers.isEmpty()
              ? List.<Part>of()
              : ownRoute().writable().stream().limit(1).toList()) {
        for (MessageExt raw : stragglers) {
          RemotingCommand response =
              wire.call(
                  "hand a message back",
                  () ->
                      wire.invoke(end.address(), Parcel.copy(raw, end), wire.timeoutMillis).get());
          if (response.getCode() == ResponseCode.SUCCESS) {
            cursor.acknowledge(raw.getQueueOffset());
          }
        }
      }
      cursor.save(offsets);
    } catch (WarrenException failure) {
      LOG.warn("Some messages of queue '{}' will come again: {}", queue, failure.getMessage());
    }
  }

  /** Throws if the queue has been deleted. */
  Cluster.Route ownRoute() {
    return groups
        .cluster()
        .route(Names.ownTopic(group))
        .orElseThrow(() -> Topology.missing("queue", queue));
  }

  private Pulled read(RemotingCommand response, Filter filter, long from) {
    switch (response.getCode()) {
      case ResponseCode.SUCCESS,
          ResponseCode.PULL_NOT_FOUND,
          ResponseCode.PULL_RETRY_IMMEDIATELY,
          ResponseCode.PULL_OFFSET_MOVED -> {}
      default ->
          throw new TopologyException(
              "Cannot read queue '" + queue + "': " + response.getRemark(), null);
    }
    List<MessageExt> messages = new ArrayList<>();
    ByteBuffer stored = ByteBuffer.wrap(requireNonNullElse(response.getBody(), new byte[0]));
    while (stored.hasRemaining()) {
      MessageExt raw = MessageDecoder.decode(stored);
      if (raw == null) {
        throw new TopologyException(
            "Cannot decode a message of queue '" + queue + "' after offset " + from, null);
      }
      if (filter.takes(Messages.tagOf(raw))) {
        messages.add(raw);
      }
    }
    return new Pulled(
        filter,
        from,
        Commands.header(response, PullMessageResponseHeader.class).getNextBeginOffset(),
        messages);
  }
}
