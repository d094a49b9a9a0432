package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Envelope;
import org.junit.jupiter.api.Test;

class DirectReplyTest extends OnBothBrokers {
  private static final String REPLY_TO = "amq.rabbitmq.reply-to";

  @Test
  void aReplyReachesTheChannelThatAskedForAsLongAsItListens() throws Exception {
    declare("requests");
    Channel asking = connect(factory).createChannel();
    Inbox replies = Inbox.autoAck(asking, REPLY_TO);
    asking.basicPublish("", "requests", properties().replyTo(REPLY_TO).build(), new byte[0]);
    String address = get("requests").getProps().getReplyTo();
    assertThat(address).startsWith(REPLY_TO + ".");
    assertThat(channel.queueDeclarePassive(address).getConsumerCount()).isOne();

    assertThat(publish("", address, properties().correlationId("c"), "answer")).isTrue();
    replies.expect("answer");
    assertThat(replies.message(0).getProps().getCorrelationId()).isEqualTo("c");
    assertThat(replies.message(0).getEnvelope())
        .hasToString(new Envelope(1, false, "", address).toString());

    replies.cancel();
    assertThat(queueExists(address)).isFalse();
    assertThat(publish("", address, "too late")).isTrue();
  }

  @Test
  void aChannelNeedsExactlyOneReplyConsumerWithAutoAck() throws Exception {
    assertPreconditionFails("reply consumer cannot acknowledge", it -> Inbox.of(it, REPLY_TO));
    assertPreconditionFails(
        "fast reply consumer does not exist",
        it -> it.basicPublish("", "q", properties().replyTo(REPLY_TO).build(), new byte[0]));
    assertPreconditionFails(
        "reply consumer already set",
        it -> {
          Inbox.autoAck(it, REPLY_TO);
          Inbox.autoAck(it, REPLY_TO);
        });
  }

  @Test
  void thePseudoQueueCanBeDeclaredAsFrameworksDo() throws Exception {
    assertThat(channel.queueDeclarePassive(REPLY_TO))
        .isEqualTo(new AMQP.Queue.DeclareOk.Builder().queue(REPLY_TO).consumerCount(1).build());
  }

  @Test
  void listeningForRepliesNeedsNoPermission() throws Exception {
    assertThat(Inbox.autoAck(connect(user("", "", "")).createChannel(), REPLY_TO).consumerTag())
        .startsWith("amq.ctag-");
  }
}
