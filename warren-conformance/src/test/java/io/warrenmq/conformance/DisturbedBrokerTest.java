package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What needs a broker of its own: restarts, alarms and a quick acknowledgement timeout. */
@ParameterizedClass(name = "{0}")
@EnumSource(Peer.Kind.class)
class DisturbedBrokerTest extends BrokerFixture {
  @TempDir private static Path data;
  private static Peer own;

  @Parameter Peer.Kind kind;

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stopBroker() {
    if (own != null) {
      own.close();
      own = null;
    }
  }

  @Override
  Peer peer() {
    if (own == null) {
      own = kind.startOwn(data);
    }
    return own;
  }

  @Test
  void aLateAcknowledgementClosesTheChannelAndRequeues() throws Exception {
    declare("q", "x-consumer-timeout", 200);
    send("q", "held");
    assertPreconditionFails(
        "delivery acknowledgement on channel 3 timed out. Timeout value used: 200 ms. This timeout value can be configured, see consumers doc guide to learn more",
        it -> Inbox.of(it, "q"));
    assertThat(get("q").getEnvelope().isRedeliver()).isTrue();
  }

  @Test
  void anAlarmBlocksThoseWhoPublishWhileConsumersGoOn() throws Exception {
    declare("q");
    send("q", "before");
    Connection publisher = connect(factory);
    Channel publishing = publisher.createChannel();
    List<String> notices = new CopyOnWriteArrayList<>();
    publisher.addBlockedListener(_ -> notices.add("blocked"), () -> notices.add("unblocked"));
    reconnect();
    peer.blockPublishers(true);
    try {
      publishing.basicPublish("", "q", null, "first".getBytes(UTF_8));
      await().until(() -> notices.contains("blocked"));
      publishing.basicPublish("", "q", null, "second".getBytes(UTF_8));
      assertThat(drain("q")).startsWith("before").doesNotContain("second");
    } finally {
      peer.blockPublishers(false);
    }
    await().until(() -> drain("q").contains("second"));
    await().untilAsserted(() -> assertThat(notices).containsExactly("blocked", "unblocked"));
  }

  @Test
  void aRestartKeepsWhatIsDurable() throws Exception {
    ConnectionFactory user = user("", "", "^q$");
    channel.exchangeDeclare("durable", "topic", true);

    channel.exchangeBind("durable", "amq.fanout", "");
    channel.queueDeclare("transient", false, false, false, null);
    channel.queueDeclare("exclusive", true, true, false, null);
    declare("q", "x-max-priority", 5);
    channel.queueBind("q", "durable", "a.*");
    declare("rejecting", "x-dead-letter-exchange", "");
    declare("expired");
    declare(
        "expiring",
        "x-message-ttl",
        1000,
        "x-dead-letter-exchange",
        "",
        "x-dead-letter-routing-key",
        "expired");
    declare("quorum", "x-queue-type", "quorum");

    for (String body : List.of("acknowledged", "held", "ready")) {
      publish("", "q", persistent(), body);
    }
    send("q", "transient");
    channel.basicAck(tag(get("q")), false);
    get("q");
    publish("", "q", persistent().priority(5), "urgent");
    publish("", "rejecting", persistent(), "rejected");
    channel.basicReject(tag(get("rejecting")), false);
    awaitReady("rejecting", 1);
    send("quorum", "kept though transient");

    publish("", "expiring", persistent(), "overdue");
    Instant deadline = Instant.now().plusSeconds(1);

    peer.restart();
    assertThat(connection.getCloseReason())
        .hasMessageContaining("reply-code=320, reply-text=CONNECTION_FORCED - ");
    await().until(() -> Instant.now().isAfter(deadline));
    reconnect();

    assertThat(List.of(queueExists("transient"), queueExists("exclusive"))).containsOnly(false);
    assertThat(drain("expiring")).isEmpty();
    assertThat(body(get("expired"))).isEqualTo("overdue");
    channel.basicReject(tag(get("rejecting")), false);
    assertThat(DeadLetterTest.story(get("rejecting"))).containsExactly("rejecting rejected 2");
    assertThat(body(get("quorum"))).isEqualTo("kept though transient");
    publish("amq.fanout", "a.b", "routed");
    Channel theirs = connect(user).createChannel();
    Inbox inbox = Inbox.of(theirs, "q");
    inbox.expect("urgent", "held", "ready", "routed");
    assertThat(inbox.message(1).getEnvelope().isRedeliver()).isTrue();
    assertThatThrownBy(() -> theirs.queuePurge("expired"))
        .cause()
        .hasMessageContaining("ACCESS_REFUSED");
  }

  private static BasicProperties.Builder persistent() {
    return properties().deliveryMode(2);
  }
}
