package io.warrenmq.rocketmq;

import java.util.Optional;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.header.QueryConsumerOffsetRequestHeader;
import org.apache.rocketmq.remoting.protocol.header.UpdateConsumerOffsetRequestHeader;

/** How far a group has come in each part, as the brokers keep it. */
record Offsets(Wire wire, String group) {
  Optional<Long> stored(Part part) {
    QueryConsumerOffsetRequestHeader request = new QueryConsumerOffsetRequestHeader();
    request.setConsumerGroup(group);
    request.setTopic(part.topic());
    request.setQueueId(part.id());
    request.setSetZeroIfNotFound(false);
    return wire.find(
        "read an offset of " + group,
        ResponseCode.QUERY_NOT_FOUND,
        () -> wire.api.queryConsumerOffset(part.address(), request, wire.timeoutMillis));
  }

  /** Without a stored offset, as after a broker's crash, reading from the start loses nothing. */
  long start(Part part) {
    return stored(part)
        .orElseGet(() ->
            wire.call(
                "find the start of " + part.topic(),
                () -> wire.api.getMinOffset(part.address(), part.queue(), wire.timeoutMillis)));
  }

  long end(Part part) {
    return wire.call(
        "find the end of " + part.topic(),
        () -> wire.api.getMaxOffset(part.address(), part.queue(), wire.timeoutMillis));
  }

  void store(Part part, long offset) {
    UpdateConsumerOffsetRequestHeader request = new UpdateConsumerOffsetRequestHeader();
    request.setConsumerGroup(group);
    request.setTopic(part.topic());
    request.setQueueId(part.id());
    request.setCommitOffset(offset);
    wire.run(
        "save an offset of " + group,
        () -> wire.api.updateConsumerOffset(part.address(), request, wire.timeoutMillis));
  }
}
