package io.warrenmq.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.warrenmq.client.RefusedException;
import io.warrenmq.client.spi.Outgoing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.rocketmq.common.message.MessageAccessor;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.sysflag.MessageSysFlag;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.header.SendMessageRequestHeader;
import org.apache.rocketmq.remoting.protocol.header.SendMessageRequestHeaderV2;

/** One send in RocketMQ's form. A resend has the same ids. */
final class Parcel {
  /** The defaults of a broker, whose own limit on properties leaves it room to add some. */
  private static final int BODY_BYTES = 4 << 20;

  private static final int PROPERTY_BYTES = 30 << 10;

  /** The fixed fields of a message in a batch. */
  private static final int FRAMING_BYTES = 22;

  final Outgoing outgoing;
  final long madeNanos = System.nanoTime();
  final int bytes;
  private final Map<String, String> properties;
  private final String encoded;

  Parcel(Outgoing outgoing, String tag, Map<String, String> system) {
    this.outgoing = outgoing;
    properties = Messages.propertiesOf(outgoing.message(), tag);
    properties.putAll(system);
    encoded = MessageDecoder.messageProperties2String(properties);
    int propertyBytes = encoded.getBytes(UTF_8).length;
    bytes = FRAMING_BYTES + outgoing.message().body().length + propertyBytes;
    if (outgoing.message().body().length == 0) {
      throw RocketTransport.unsupported("empty bodies");
    } else if (propertyBytes > PROPERTY_BYTES || outgoing.message().body().length > BODY_BYTES) {
      throw new RefusedException(
          "The message to "
              + outgoing.destination()
              + " is too large: RocketMQ takes 4 MiB of body and 30 KiB of headers",
          null);
    }
  }

  /** A broker ignores the delay or the transaction of a message in a batch. */
  boolean travelsAlone() {
    return !outgoing.delay().isZero() || outgoing.extension() != null || outgoing.expectsReply();
  }

  String id() {
    return requireNonNull(properties.get(MessageConst.PROPERTY_UNIQ_CLIENT_MESSAGE_ID_KEYIDX));
  }

  RemotingCommand command(int code, Part part) {
    SendMessageRequestHeader header = header(part, encoded);
    if (outgoing.extension() instanceof HalfMessage half) {
      header.setProducerGroup(half.group);
      header.setSysFlag(MessageSysFlag.TRANSACTION_PREPARED_TYPE);
    }
    return command(code, header, outgoing.message().body());
  }

  static RemotingCommand command(List<Parcel> parcels, Part part) {
    if (parcels.size() == 1) {
      return parcels.getFirst().command(RequestCode.SEND_MESSAGE_V2, part);
    }
    List<org.apache.rocketmq.common.message.Message> messages = new ArrayList<>(parcels.size());
    for (Parcel parcel : parcels) {
      var message = new org.apache.rocketmq.common.message.Message();
      message.setBody(parcel.outgoing.message().body());
      MessageAccessor.setProperties(message, parcel.properties);
      messages.add(message);
    }
    SendMessageRequestHeader header = header(part, "");
    header.setBatch(true);
    return command(RequestCode.SEND_BATCH_MESSAGE, header, MessageDecoder.encodeMessages(messages));
  }

  /** A received message once more, for the end of another part. */
  static RemotingCommand copy(MessageExt raw, Part part) {
    Map<String, String> properties = new HashMap<>(raw.getProperties());
    properties.put(Messages.ORIGIN, Messages.originOf(raw));
    // These would have the broker hold it back again.
    properties
        .keySet()
        .removeIf(name -> name.matches("TIMER_.*|DELAY|TRAN_MSG|REAL_TOPIC|REAL_QID"));
    return command(
        RequestCode.SEND_MESSAGE_V2,
        header(part, MessageDecoder.messageProperties2String(properties)),
        raw.getBody());
  }

  private static SendMessageRequestHeader header(Part part, String properties) {
    SendMessageRequestHeader header = new SendMessageRequestHeader();
    header.setProducerGroup(Presence.PRODUCER_GROUP);
    header.setTopic(part.topic());
    // With no other topic to copy, the broker refuses a missing one rather than creating it.
    header.setDefaultTopic(part.topic());
    header.setDefaultTopicQueueNums(1);
    header.setBrokerName(part.broker());
    header.setQueueId(part.id());
    header.setSysFlag(0);
    header.setFlag(0);
    header.setBornTimestamp(System.currentTimeMillis());
    header.setProperties(properties);
    return header;
  }

  private static RemotingCommand command(int code, SendMessageRequestHeader header, byte[] body) {
    RemotingCommand command =
        RemotingCommand.createRequestCommand(
            code, SendMessageRequestHeaderV2.createSendMessageRequestHeaderV2(header));
    command.setBody(body);
    return command;
  }
}
