package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warrenmq.peers.LoopbackProxy;
import java.io.IOException;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionTest extends OnBothBrokers {
  @Test
  void announcesTheExtensionsThatClientsLookFor() {
    Map<String, Object> expected = new HashMap<>();
    Stream.of(
            "publisher_confirms",
            "exchange_exchange_bindings",
            "basic.nack",
            "consumer_cancel_notify",
            "connection.blocked",
            "consumer_priorities",
            "authentication_failure_close",
            "per_consumer_qos",
            "direct_reply_to")
        .forEach(name -> expected.put(name, true));
    assertThat(connection.getServerProperties())
        .containsEntry("capabilities", expected)
        .containsKeys("product", "version", "platform");
  }

  @Test
  void proposesTheUsualLimits() throws Exception {
    factory.setRequestedChannelMax(0);
    factory.setRequestedHeartbeat(0);
    Connection open = connect(factory);
    assertThat(List.of(open.getChannelMax(), open.getFrameMax(), open.getHeartbeat()))
        .containsExactly(2047, 131_072, 60);
  }

  @Test
  void refusesAFrameSizeBelowTheMinimum() {
    factory.setRequestedFrameMax(4096);
    assertThatThrownBy(() -> connect(factory)).isInstanceOf(IOException.class);
  }

  @Test
  void answersAnotherProtocolWithAnAmqpHeader() throws Exception {
    try (Socket socket = new Socket(factory.getHost(), factory.getPort())) {
      socket.getOutputStream().write("GET / HT".getBytes(UTF_8));
      assertThat(socket.getInputStream().readNBytes(8))
          .hasSize(8)
          .startsWith("AMQP".getBytes(UTF_8));
    }
  }

  @Test
  void heartbeatsKeepAnIdleConnectionOpenAndTheirAbsenceEndsIt() throws Exception {
    declare("q");
    send("q", "held");
    factory.setRequestedHeartbeat(2);
    Connection idle = connect(factory);
    try (LoopbackProxy network = LoopbackProxy.to(peer.port())) {
      factory.setPort(network.port());
      assertThat(connect(factory).createChannel().basicGet("q", false)).isNotNull();
      network.stall();
      awaitReady("q", 1);
    }
    assertThat(idle.createChannel().messageCount("q")).isOne();
  }

  @Test
  void aLostConnectionGivesBackItsMessagesAndLosesItsExclusiveQueues() throws Exception {
    declare("q");
    send("q", "held");
    try (LoopbackProxy network = LoopbackProxy.to(peer.port())) {
      factory.setPort(network.port());
      Channel doomed = connect(factory).createChannel();
      doomed.basicGet("q", false);
      doomed.queueDeclare("mine", false, true, false, null);
      network.cut();
    }
    assertThat(get("q").getEnvelope().isRedeliver()).isTrue();
    await().ignoreExceptionsInstanceOf(AssertionError.class).until(() -> !queueExists("mine"));
  }

  @Test
  void aChannelErrorNamesItsMethodAndSparesOtherChannels() throws Exception {
    AMQP.Channel.Close close =
        assertClosesChannel(404, "NOT_FOUND - no " + queue("q"), it -> it.basicGet("q", true));
    assertThat(List.of(close.getClassId(), close.getMethodId())).containsExactly(60, 70);
    assertThat(channel.queueDeclare().getQueue()).isNotEmpty();
  }

  @Test
  void whatFollowsAnErrorOnAChannelIsDiscarded() throws Exception {
    declare("q");
    assertClosesChannel(
        404,
        "NOT_FOUND - no " + exchange("x"),
        it -> {
          it.basicPublish("x", "", null, new byte[1]);
          it.basicPublish("", "q", null, new byte[300_000]);
        });
    send("q", "later");
    assertThat(drain("q")).containsExactly("later");
  }

  @Test
  void aLongReplyTextIsCutToFitItsField() throws Exception {
    AMQP.Channel.Close close =
        closeOf(
            connection, AMQP.Channel.Close.class, it -> it.queueDeclarePassive("n".repeat(255)));
    assertThat(close.getReplyText())
        .startsWith("NOT_FOUND - no queue 'nnn")
        .endsWith("...")
        .hasSize(255);
  }

  @Test
  void aChannelCannotBeOpenedTwice() throws Exception {
    assertClosesConnection(
        504,
        "CHANNEL_ERROR - second 'channel.open' seen",
        it -> it.rpc(new AMQP.Channel.Open.Builder().build()));
  }

  @Test
  void flowMayBeSwitchedOnButNotOff() throws Exception {
    assertThat(channel.rpc(new AMQP.Channel.Flow.Builder().active(true).build()).getMethod())
        .isEqualTo(new AMQP.Channel.FlowOk.Builder().active(true).build());
    assertClosesConnection(
        540,
        "NOT_IMPLEMENTED - active=false",
        it -> it.rpc(new AMQP.Channel.Flow.Builder().active(false).build()));
  }

  @Test
  void refusesWhatRabbitMqDoesNotImplement() throws Exception {
    assertClosesConnection(
        540,
        "NOT_IMPLEMENTED - immediate=true",
        it -> it.basicPublish("", "q", false, true, null, new byte[0]));
    assertClosesConnection(540, "NOT_IMPLEMENTED - requeue=false", it -> it.basicRecover(false));
    assertClosesConnection(
        540, "NOT_IMPLEMENTED - prefetch_size!=0 (1)", it -> it.basicQos(1, 0, false));
  }

  @Test
  void answersTheAccessRequestOfOldClients() throws Exception {
    assertThat(channel.rpc(new AMQP.Access.Request.Builder().build()).getMethod())
        .isEqualTo(new AMQP.Access.RequestOk.Builder().ticket(1).build());
  }
}
