package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.Message;
import java.util.Map;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.remoting.protocol.header.EndTransactionRequestHeader;
import org.apache.rocketmq.remoting.protocol.header.SendMessageResponseHeader;
import org.jspecify.annotations.Nullable;

/** The extension of a transactional send, which learns where the broker has put the message. */
final class HalfMessage {
  final String group;

  private volatile @Nullable Stored stored;

  private record Stored(Message message, String address, EndTransactionRequestHeader header) {}

  HalfMessage(String group) {
    this.group = group;
  }

  Map<String, String> properties() {
    return Map.of(
        MessageConst.PROPERTY_TRANSACTION_PREPARED,
        "true",
        MessageConst.PROPERTY_PRODUCER_GROUP,
        group);
  }

  void stored(Parcel parcel, Part part, SendMessageResponseHeader response) {
    EndTransactionRequestHeader header = new EndTransactionRequestHeader();
    header.setProducerGroup(group);
    header.setTopic(part.topic());
    header.setBrokerName(part.broker());
    header.setMsgId(parcel.id());
    header.setTransactionId(response.getTransactionId());
    header.setTranStateTableOffset(response.getQueueOffset());
    // The broker's id of a message ends with its place in the log.
    header.setCommitLogOffset(
        Long.parseUnsignedLong(
            response.getMsgId().substring(response.getMsgId().length() - 16), 16));
    stored = new Stored(parcel.outgoing.message(), part.address(), header);
  }

  Message message() {
    return requireNonNull(stored, "a transactional send cannot be part of invoke").message;
  }

  void end(Wire wire, LocalTransactions.Outcome outcome) {
    Stored half = requireNonNull(stored);
    CheckBacks.end(wire, half.address, half.header, outcome);
  }
}
