package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.spi.Outgoing;
import java.io.IOException;
import java.util.Map;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.common.compression.CompressorFactory;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.apache.rocketmq.common.sysflag.MessageSysFlag;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.header.ReplyMessageRequestHeader;

/**
 * Request and reply in RocketMQ's own way: a broker pushes the reply to the caller's connection.
 */
final class Requests {
  private final Wire wire;
  private final Cluster cluster;

  /** Weak, since the client holds a request until it ends and does not say when that is. */
  private final Map<String, Outgoing> waiting = new MapMaker().weakValues().makeMap();

  Requests(Wire wire, Cluster cluster) {
    this.wire = wire;
    this.cluster = cluster;
    wire.handle(RequestCode.PUSH_REPLY_MESSAGE_TO_CLIENT, (_, push) -> take(push));
  }

  /** Returns the properties that make the message a request. */
  Map<String, String> expect(Outgoing request) {
    waiting.put(requireNonNull(request.message().correlationId()), request);
    return Map.of(
        MessageConst.PROPERTY_MESSAGE_REPLY_TO_CLIENT,
        wire.clientId,
        MessageConst.PROPERTY_MESSAGE_TTL,
        Long.toString(request.remaining().toMillis()));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback deals with both outcomes.
  void reply(Outgoing reply) {
    String[] clusterAndBroker =
        reply.destination().exchange().substring(Messages.REPLY.length()).split("/", 2);
    String broker = clusterAndBroker[clusterAndBroker.length - 1];
    String address =
        cluster.masters().getOrDefault(broker, cluster.masters().values().iterator().next());
    Parcel parcel =
        new Parcel(
            reply,
            "",
            Map.of(
                MessageConst.PROPERTY_MESSAGE_TYPE,
                MixAll.REPLY_MESSAGE_FLAG,
                MessageConst.PROPERTY_MESSAGE_REPLY_TO_CLIENT,
                reply.destination().routingKey()));
    Part part = new Part(MixAll.getReplyTopic(clusterAndBroker[0]), broker, 0, address);
    if (reply.markSent()) {
      wire.invoke(
              address, parcel.command(RequestCode.SEND_REPLY_MESSAGE_V2, part), wire.timeoutMillis)
          .whenComplete((response, lost) -> {
            if (lost != null) {
              reply.failed(
                  new OutcomeUnknownException("The reply was not confirmed: " + lost, lost));
            } else if (response.getCode() == ResponseCode.SUCCESS
                || (response.getCode() == ResponseCode.SYSTEM_ERROR && !reply.mandatory())) {
              // The error says that the caller has gone.
              reply.confirmed(null);
            } else {
              reply.failed(
                  new RefusedException(
                      "RocketMQ refused the reply: " + response.getRemark(), null));
            }
          });
    }
  }

  /** A reply that finds the caller away is not kept. */
  void linkLost() {
    waiting
        .values()
        .forEach(request ->
            request.failed(
                new ConnectionException(
                    "The request to "
                        + request.destination()
                        + " got no reply: the link to a broker was lost",
                    null)));
  }

  private RemotingCommand take(RemotingCommand push) throws IOException {
    ReplyMessageRequestHeader header = Commands.header(push, ReplyMessageRequestHeader.class);
    Map<String, String> properties =
        MessageDecoder.string2messageProperties(header.getProperties());
    Outgoing request =
        waiting.remove(properties.getOrDefault(MessageConst.PROPERTY_CORRELATION_ID, ""));
    if (request != null) {
      int flags = header.getSysFlag();
      byte[] body =
          MessageSysFlag.check(flags, MessageSysFlag.COMPRESSED_FLAG)
              ? CompressorFactory.getCompressor(MessageSysFlag.getCompressionType(flags))
                  .decompress(push.getBody())
              : push.getBody();
      request.replied(Messages.read(body, properties, "").build());
    }
    return RemotingCommand.createResponseCommand(ResponseCode.SUCCESS, null);
  }
}
