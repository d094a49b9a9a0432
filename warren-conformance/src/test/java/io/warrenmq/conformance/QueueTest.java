package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;

class QueueTest extends OnBothBrokers {
  @Test
  void aDeclareCountsReadyMessagesAndConsumers() throws Exception {
    declare("q");
    send("q", "1", "2", "3");
    channel.basicQos(1);
    Inbox.of(channel, "q").expect("1");
    assertThat(channel.queueDeclare("q", true, false, false, null))
        .isEqualTo(
            new AMQP.Queue.DeclareOk.Builder().queue("q").messageCount(2).consumerCount(1).build());
  }

  @Test
  void theBrokerNamesAQueueAndReservesThePrefix() throws Exception {
    String name = channel.queueDeclare().getQueue();
    assertThat(name)
        .matches("amq\\.gen-[\\w-]{22}")
        .isNotEqualTo(channel.queueDeclare().getQueue());
    assertThat(queueExists(name)).isTrue();
    assertClosesChannel(
        403,
        "ACCESS_REFUSED - queue name '" + name + "' contains reserved prefix 'amq.*'",
        it -> it.queueDeclare(name, false, true, true, null));
  }

  @Test
  void anEmptyNameMeansTheQueueLastDeclaredOnTheChannel() throws Exception {
    assertClosesChannel(
        404, "NOT_FOUND - no previously declared queue", it -> it.basicGet("", true));
    declare("q");
    channel.queueBind("", "amq.direct", "");
    publish("amq.direct", "q", "m");
    assertThat(body(channel.basicGet("", true))).isEqualTo("m");
    channel.queueDelete("");
    assertThat(queueExists("q")).isFalse();
  }

  @Test
  void namesMayBeAnyTextButLoseTheirLineBreaks() throws Exception {
    assertThat(channel.queueDeclare("a\r\nb", true, false, false, null).getQueue()).isEqualTo("ab");
    for (String name : List.of("../ü 名/\\:*", "n".repeat(255))) {
      declare(name);
      send(name, "m");
      assertThat(drain(name)).containsExactly("m");
    }
  }

  @Test
  void aMissingQueueCanOnlyBeDeleted() throws Exception {
    for (ChannelAction action :
        List.<ChannelAction>of(
            it -> it.queueDeclarePassive("q"), it -> it.queuePurge("q"), it -> Inbox.of(it, "q"))) {
      assertClosesChannel(404, "NOT_FOUND - no " + queue("q"), action);
    }
    assertThat(channel.queueDelete("q", true, true).getMessageCount()).isZero();
  }

  @Test
  void aRedeclareMustBeEquivalent() throws Exception {
    declare("q", "x-max-length", 5);
    declare("q", "x-max-length", 5L, "x-queue-type", "classic", "note", "not compared");
    String text = "inequivalent arg '%s' for " + queue("q") + ": received %s but current is %s";
    assertPreconditionFails(
        text.formatted("durable", "'false'", "'true'"),
        it -> it.queueDeclare("q", false, false, true, null));
    assertPreconditionFails(
        text.formatted("auto_delete", "'true'", "'false'"),
        it -> it.queueDeclare("q", true, false, true, null));
    assertPreconditionFails(
        text.formatted("x-max-length", "none", "the value '5' of type 'signedint'"), declaring());
    assertPreconditionFails(
        text.formatted("x-max-length", "'6'", "'5'"), declaring("x-max-length", 6));
    assertPreconditionFails(
        text.formatted("x-message-ttl", "the value '-1' of type 'long'", "none"),
        declaring("x-message-ttl", -1L));
    assertPreconditionFails(
        text.formatted("x-queue-type", "'quorum'", "'classic'"),
        declaring("x-max-length", 5, "x-queue-type", "quorum"));
  }

  private static Stream<Arguments> invalidArguments() {
    return Stream.of(
        arguments("x-message-ttl", "5", "\"expected integer, got longstr\""),
        arguments("x-message-ttl", 1.5, "\"expected integer, got double\""),
        arguments("x-message-ttl", -1, "{value_negative,-1}"),
        arguments("x-message-ttl", 315_360_000_001L, "{value_too_large,315360000001}"),
        arguments("x-expires", 0, "{value_zero,0}"),
        arguments("x-max-length", -1, "{value_negative,-1}"),
        arguments("x-max-length-bytes", true, "\"expected integer, got bool\""),
        arguments("x-max-priority", 256, "{max_value_exceeded,256}"),
        arguments("x-overflow", "spill", "invalid_overflow"),
        arguments("x-overflow", 1, "{unacceptable_type,signedint}"),
        arguments("x-dead-letter-routing-key", "k", "routing_key_but_no_dlx_defined"),
        arguments("x-single-active-consumer", "true", "{unacceptable_type,longstr}"),
        arguments("x-queue-type", "heap", "\"unsupported queue type 'heap'\""));
  }

  @Test
  void anInvalidArgumentIsRefusedWithItsReason() throws Exception {
    for (Object[] invalid : invalidArguments().map(Arguments::get).toList()) {
      assertPreconditionFails(
          "invalid arg '%s' for %s: %s".formatted(invalid[0], queue("q"), invalid[2]),
          declaring(invalid[0], invalid[1]));
    }
    assertPreconditionFails(
        "invalid type 'signedint' for arg 'x-dead-letter-exchange' in " + queue("q"),
        declaring("x-dead-letter-exchange", 1));
    assertThat(queueExists("q")).isFalse();
  }

  @Test
  void aClassicQueueRefusesTheArgumentsOfOtherTypes() throws Exception {
    for (String name :
        List.of(
            "x-delivery-limit",
            "x-dead-letter-strategy",
            "x-quorum-initial-group-size",
            "x-max-age")) {
      assertPreconditionFails(
          "invalid arg '%s' for %s of queue type rabbit_classic_queue".formatted(name, queue("q")),
          declaring(name, 1));
    }
  }

  @Test
  void anExclusiveQueueTakesMessagesFromAnyoneButServesOnlyItsConnection() throws Exception {
    Connection owner = connect(factory);
    owner.createChannel().queueDeclare("q", true, true, false, null);
    for (ChannelAction action :
        List.<ChannelAction>of(
            it -> it.queueDeclare("q", true, true, false, null),
            it -> it.queueDeclarePassive("q"),
            it -> it.basicGet("q", true),
            it -> Inbox.of(it, "q"),
            it -> it.queuePurge("q"),
            it -> it.queueDelete("q"),
            it -> it.queueBind("q", "amq.direct", ""))) {
      assertClosesChannel(405, locked(), action);
    }
    send("q", "m");
    assertThat(body(owner.createChannel().basicGet("q", true))).isEqualTo("m");
    owner.close();
    assertThat(queueExists("q")).isFalse();
  }

  @Test
  void exclusivenessCannotBeAddedOrDroppedByARedeclare() throws Exception {
    declare("q");
    assertClosesChannel(405, locked(), it -> it.queueDeclare("q", true, true, false, null));
    channel.queueDelete("q");
    channel.queueDeclare("q", true, true, false, null);
    channel.queueDeclare("q", false, true, false, null);
    assertClosesChannel(405, locked(), declaring());
  }

  @Test
  void anAutoDeleteQueueGoesWithItsLastConsumer() throws Exception {
    channel.queueDeclare("q", false, false, true, null);
    Channel other = connection.createChannel();
    other.basicGet("q", true);
    Inbox first = Inbox.of(channel, "q");
    Inbox.of(other, "q");
    first.cancel();
    assertThat(queueExists("q")).isTrue();
    other.close();
    await().until(() -> !queueExists("q"));
  }

  @Test
  void purgeLeavesUnacknowledgedMessages() throws Exception {
    declare("q");
    send("q", "held", "2", "3");
    GetResponse held = get("q");
    assertThat(channel.queuePurge("q").getMessageCount()).isEqualTo(2);
    channel.basicReject(tag(held), true);
    assertThat(drain("q")).containsExactly("held");
  }

  @Test
  void aConditionalDeleteLooksAtReadyMessagesAndConsumers() throws Exception {
    declare("q");
    send("q", "1", "2");
    channel.basicQos(1);
    Inbox.of(channel, "q").expect("1");
    assertPreconditionFails(queue("q") + " not empty", it -> it.queueDelete("q", true, true));
    assertPreconditionFails(queue("q") + " in use", it -> it.queueDelete("q", true, false));
    assertThat(channel.queueDelete("q").getMessageCount()).isOne();
  }

  @Test
  void aMessageOfADeletedQueueDoesNotReturnToItsNamesake() throws Exception {
    declare("q");
    send("q", "old");
    GetResponse held = get("q");
    channel.queueDelete("q", true, true);
    declare("q");
    channel.basicReject(tag(held), true);
    assertThat(drain("q")).isEmpty();
  }

  private String locked() {
    return "RESOURCE_LOCKED - cannot obtain exclusive access to locked "
        + queue("q")
        + ". It could be originally declared on another connection or the exclusive property value does not match that of the original declaration.";
  }

  private static ChannelAction declaring(Object... arguments) {
    return it -> it.queueDeclare("q", true, false, false, table(arguments));
  }
}
