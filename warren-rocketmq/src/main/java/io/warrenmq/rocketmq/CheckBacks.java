package io.warrenmq.rocketmq;

import io.warrenmq.client.Message;
import io.warrenmq.client.WarrenException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.sysflag.MessageSysFlag;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.header.CheckTransactionStateRequestHeader;
import org.apache.rocketmq.remoting.protocol.header.EndTransactionRequestHeader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the brokers' questions about half messages, each by the check of its kind. */
final class CheckBacks {
  private static final Logger LOG = LoggerFactory.getLogger(LocalTransactions.class);

  final Wire wire;
  private final Presence presence;
  private final Map<String, Function<Message, LocalTransactions.Outcome>> checks =
      new ConcurrentHashMap<>();

  CheckBacks(Wire wire, Presence presence) {
    this.wire = wire;
    this.presence = presence;
    wire.handle(
        RequestCode.CHECK_TRANSACTION_STATE,
        (broker, question) -> {
          answer(broker, question);
          return null;
        });
  }

  /** Each kind is a producer group, so a broker asks only clients that know the kind. */
  void register(String group, Function<Message, LocalTransactions.Outcome> check) {
    if (group.equals(Presence.PRODUCER_GROUP) || checks.putIfAbsent(group, check) != null) {
      throw new IllegalArgumentException("The kind of transaction '" + group + "' is taken");
    }
    try {
      presence.addProducerGroup(group);
    } catch (RuntimeException failure) {
      checks.remove(group);
      throw failure;
    }
  }

  /** If this is lost, the broker asks. */
  static void end(
      Wire wire,
      String address,
      EndTransactionRequestHeader header,
      LocalTransactions.Outcome outcome) {
    header.setCommitOrRollback(
        switch (outcome) {
          case COMMITTED -> MessageSysFlag.TRANSACTION_COMMIT_TYPE;
          case ROLLED_BACK -> MessageSysFlag.TRANSACTION_ROLLBACK_TYPE;
          case UNKNOWN -> MessageSysFlag.TRANSACTION_NOT_TYPE;
        });
    try {
      wire.run(
          "end a transaction",
          () -> wire.api.endTransactionOneway(address, header, null, wire.timeoutMillis));
    } catch (WarrenException lost) {
      LOG.warn("{}. The broker will check back", lost.getMessage());
    }
  }

  private void answer(String address, RemotingCommand question) {
    CheckTransactionStateRequestHeader asked =
        Commands.header(question, CheckTransactionStateRequestHeader.class);
    MessageExt raw = MessageDecoder.decode(ByteBuffer.wrap(question.getBody()));
    String group = raw.getProperty(MessageConst.PROPERTY_PRODUCER_GROUP);
    EndTransactionRequestHeader header = new EndTransactionRequestHeader();
    header.setProducerGroup(group);
    header.setTopic(raw.getTopic());
    header.setBrokerName(asked.getBrokerName());
    header.setMsgId(asked.getMsgId());
    header.setTransactionId(asked.getTransactionId());
    header.setTranStateTableOffset(asked.getTranStateTableOffset());
    header.setCommitLogOffset(asked.getCommitLogOffset());
    header.setFromTransactionCheck(true);
    Message message =
        Messages.read(raw.getBody(), raw.getProperties(), asked.getBrokerName()).build();
    end(
        wire,
        address,
        header,
        checks.getOrDefault(group, _ -> LocalTransactions.Outcome.UNKNOWN).apply(message));
  }
}
