package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.LongString;
import com.rabbitmq.client.SaslMechanism;
import com.rabbitmq.client.impl.LongStringHelper;
import com.rabbitmq.client.impl.ValueWriter;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessTest extends OnBothBrokers {
  @Test
  void aWrongPasswordAndAnUnknownUserAreRefusedAlike() {
    factory.setPassword("wrong");
    for (String name : List.of("guest", "nobody")) {
      factory.setUsername(name);
      assertThatThrownBy(() -> connect(factory))
          .isInstanceOf(AuthenticationFailureException.class)
          .hasMessage(
              "ACCESS_REFUSED - Login was refused using authentication mechanism PLAIN. For details see the broker logfile.");
    }
  }

  @Test
  void amqplainChecksThePassword() throws Exception {
    factory.setSaslConfig(offered -> {
      assertThat(offered).contains("PLAIN", "AMQPLAIN");
      return new AmqPlain();
    });
    assertThat(connect(factory).isOpen()).isTrue();
    factory.setPassword("wrong");
    assertThatThrownBy(() -> connect(factory))
        .isInstanceOf(AuthenticationFailureException.class)
        .hasMessageContaining("mechanism AMQPLAIN");
  }

  @Test
  void aMissingVirtualHostIsRefused() {
    factory.setVirtualHost("missing");
    assertThatThrownBy(() -> connect(factory))
        .cause()
        .hasMessageContaining("reply-code=530, reply-text=NOT_ALLOWED - vhost missing not found,");
  }

  @Test
  void aUserNeedsPermissionsInTheVirtualHost() {
    ConnectionFactory stranger = user(".*", ".*", ".*");
    stranger.setVirtualHost("/");
    assertThatThrownBy(() -> connect(stranger))
        .cause()
        .hasMessageContaining(
            "reply-code=530, reply-text=NOT_ALLOWED - access to vhost '/' refused for user '%s',",
            stranger.getUsername());
  }

  @Test
  void virtualHostsAreSeparateNamespaces() throws Exception {
    declareBound("q", "amq.fanout", "");
    peer.createVirtualHost("/test001");
    factory.setVirtualHost("/test001");
    Channel elsewhere = connect(factory).createChannel();
    elsewhere.queueDeclare("q", false, true, true, null);
    publish("amq.fanout", "", "here");
    assertThat(elsewhere.basicGet("q", true)).isNull();
    assertThat(drain("q")).containsExactly("here");
  }

  @Test
  void deletingAVirtualHostClosesItsConnectionsAndForgetsItsQueues() throws Exception {
    declare("q");
    peer.deleteVirtualHost(factory.getVirtualHost());
    assertForcedToClose(connection);
    peer.createVirtualHost(factory.getVirtualHost());
    reconnect();
    assertThat(queueExists("q")).isFalse();
  }

  @Test
  void deletingAUserClosesTheirConnections() throws Exception {
    ConnectionFactory user = user(".*", ".*", ".*");
    Connection theirs = connect(user);
    theirs.createChannel();
    peer.deleteUser(user.getUsername());
    assertForcedToClose(theirs);
    assertThatThrownBy(() -> connect(user)).isInstanceOf(AuthenticationFailureException.class);
  }

  @Test
  void declaringAndDeletingNeedConfigureButLookingDoesNot() throws Exception {
    declare("q");
    ConnectionFactory user = user("mine", "", "");
    assertRefused(
        user, "configure", queue("q"), it -> it.queueDeclare("q", true, false, false, null));
    assertRefused(user, "configure", queue("missing"), it -> it.queueDelete("missing"));
    assertRefused(user, "configure", exchange("x"), it -> it.exchangeDeclare("x", "direct"));
    assertRefused(user, "configure", exchange("x"), it -> it.exchangeDelete("x"));
    Channel theirs = connect(user).createChannel();
    theirs.exchangeDeclarePassive("amq.topic");
    assertThat(theirs.queueDeclarePassive("q").getQueue()).isEqualTo("q");
    assertThat(theirs.queueDeclare("all.mine.too", true, false, false, null).getQueue())
        .isEqualTo("all.mine.too");
  }

  @Test
  void publishingNeedsWriteOnTheExchange() throws Exception {
    ConnectionFactory user = user(".*", "^q$", ".*");
    assertRefused(
        user, "write", exchange("amq.default"), it -> it.basicPublish("", "q", null, new byte[0]));
    assertRefused(
        user,
        "write",
        exchange("missing"),
        it -> it.basicPublish("missing", "q", null, new byte[0]));
  }

  @Test
  void takingMessagesNeedsReadOnTheQueue() throws Exception {
    declare("q");
    ConnectionFactory user = user(".*", ".*", "");
    assertRefused(user, "read", queue("q"), it -> it.basicGet("q", true));
    assertRefused(user, "read", queue("q"), it -> Inbox.of(it, "q"));
    assertRefused(user, "read", queue("q"), it -> it.queuePurge("q"));
  }

  @Test
  void bindingNeedsWriteOnTheDestinationAndReadOnTheSource() throws Exception {
    declare("q");
    ConnectionFactory nothing = user("", "", "");
    assertRefused(nothing, "write", queue("q"), it -> it.queueBind("q", "amq.topic", ""));
    assertRefused(
        nothing,
        "write",
        exchange("amq.direct"),
        it -> it.exchangeUnbind("amq.direct", "amq.topic", ""));
    ConnectionFactory writer = user("", ".*", "");
    assertRefused(
        writer, "read", exchange("amq.topic"), it -> it.queueUnbind("q", "amq.topic", ""));
    assertRefused(
        writer,
        "read",
        exchange("amq.topic"),
        it -> it.exchangeBind("amq.direct", "amq.topic", ""));
  }

  @Test
  void deadLetterAndAlternateExchangesNeedReadHereAndWriteThere() throws Exception {
    ChannelAction queue =
        it -> it.queueDeclare("q", true, false, false, table("x-dead-letter-exchange", "other"));
    ChannelAction exchange =
        it -> it.exchangeDeclare("x", "direct", true, false, table("alternate-exchange", "other"));
    ConnectionFactory writer = user(".*", ".*", "");
    assertRefused(writer, "read", queue("q"), queue);
    assertRefused(writer, "read", exchange("x"), exchange);
    ConnectionFactory reader = user(".*", "", ".*");
    assertRefused(reader, "write", exchange("other"), queue);
    assertRefused(reader, "write", exchange("other"), exchange);
  }

  @Test
  void userIdMustNameThePublisher() throws Exception {
    declare("q");
    publish("", "q", properties().userId("guest"), "signed");
    assertThat(get("q").getProps().getUserId()).isEqualTo("guest");
    assertPreconditionFails(
        "user_id property set to 'other' but authenticated user was 'guest'",
        it -> it.basicPublish("", "q", properties().userId("other").build(), new byte[0]));
  }

  private void assertRefused(
      ConnectionFactory user, String access, String resource, ChannelAction action)
      throws Exception {
    assertClosesChannel(
        connect(user),
        403,
        "ACCESS_REFUSED - %s access to %s refused for user '%s'"
            .formatted(access, resource, user.getUsername()),
        action);
  }

  private static void assertForcedToClose(Connection closed) {
    await().until(() -> !closed.isOpen());
    assertThat(closed.getCloseReason())
        .hasMessageContaining("reply-code=320, reply-text=CONNECTION_FORCED - ");
  }

  /** The credentials as a field table without its length. */
  private static final class AmqPlain implements SaslMechanism {
    @Override
    public String getName() {
      return "AMQPLAIN";
    }

    @Override
    public LongString handleChallenge(LongString challenge, String username, String password) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try {
        new ValueWriter(new DataOutputStream(bytes))
            .writeTable(table("LOGIN", username, "PASSWORD", password));
      } catch (IOException e) {
        throw new AssertionError(e);
      }
      return LongStringHelper.asLongString(
          Arrays.copyOfRange(bytes.toByteArray(), Integer.BYTES, bytes.size()));
    }
  }
}
