package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.Return;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest extends OnBothBrokers {
  @Test
  void allFourteenPropertiesArriveUnchanged() throws Exception {
    declare("q");
    BasicProperties.Builder sent =
        headers("n", 1)
            .contentType("text/plain")
            .contentEncoding("utf-8")
            .deliveryMode(2)
            .priority(7)
            .correlationId("c")
            .replyTo("r")
            .expiration("600000")
            .messageId("m")
            .timestamp(Date.from(Instant.ofEpochSecond(1_700_000_000)))
            .type("t")
            .userId("guest")
            .appId("a")
            .clusterId("cl");
    publish("", "q", sent, "body");
    assertThat(get("q").getProps()).isEqualTo(sent.build());
  }

  @Test
  void everyFieldTypeSurvivesDeliveryAndDeadLettering() throws Exception {
    declareWithDeadLetters("q");
    Map<String, Object> sent =
        table(
            "boolean",
            true,
            "byte",
            (byte) -1,
            "short",
            (short) -2,
            "int",
            -3,
            "long",
            Long.MIN_VALUE,
            "float",
            1.5f,
            "double",
            2.5,
            "decimal",
            new BigDecimal("12.34"),
            "text",
            "grüße",
            "time",
            Date.from(Instant.ofEpochSecond(1)),
            "void",
            null,
            "bytes",
            new byte[] {0, -1},
            "array",
            List.of(1, "two", List.of(3L)),
            "table",
            table("inner", table("deep", false)));
    publish("", "q", properties().headers(sent), "");
    GetResponse delivered = get("q");
    assertThat(headersOf(delivered)).hasSameSizeAs(sent).containsAllEntriesOf(sent);
    channel.basicReject(tag(delivered), false);
    assertThat(headersOf(get("dead"))).containsAllEntriesOf(sent);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8184, 8185, 131_064, 131_065, 3_000_000})
  void aBodyCrossesFramesOfDifferentSizes(int size) throws Exception {
    declare("q");
    byte[] body = new byte[size];
    new Random(size).nextBytes(body);
    channel.basicPublish("", "q", properties().deliveryMode(2).build(), body);
    factory.setRequestedFrameMax(8192);
    Channel smallFrames = connect(factory).createChannel();
    assertThat(Inbox.autoAck(smallFrames, "q").message(0).getBody()).isEqualTo(body);
    smallFrames.close();
    connect(factory).createChannel().basicPublish("", "q", null, body);
    assertThat(get("q").getBody()).isEqualTo(body);
  }

  @Test
  void aBodyOverSixteenMebibytesIsRefused() throws Exception {
    assertPreconditionFails(
        "message size 16777217 is larger than configured max size 16777216",
        it -> it.basicPublish("", "q", null, new byte[16 * 1024 * 1024 + 1]));
  }

  @Test
  void everyPublishIsConfirmedAndOrderIsKept() throws Exception {
    declare("q");
    channel.confirmSelect();
    String[] bodies = IntStream.range(0, 2000).mapToObj(Integer::toString).toArray(String[]::new);
    for (int i = 0; i < bodies.length; i++) {
      channel.basicPublish(
          "", "q", properties().deliveryMode(1 + i % 2).build(), bodies[i].getBytes(UTF_8));
      channel.basicPublish("", "nowhere", null, new byte[0]);
    }
    assertThat(channel.waitForConfirms(PATIENCE.toMillis())).isTrue();
    Inbox.autoAck(channel, "q").expect(bodies);
  }

  @Test
  void confirmsCountFromOneOnceSelected() throws Exception {
    List<Long> confirmed = new CopyOnWriteArrayList<>();
    channel.addConfirmListener((tag, _) -> confirmed.add(tag), (_, _) -> {});
    channel.basicPublish("", "nowhere", null, new byte[0]);
    channel.confirmSelect();
    channel.basicPublish("", "nowhere", null, new byte[0]);
    await().until(() -> !confirmed.isEmpty());
    channel.rpc(new AMQP.Confirm.Select.Builder().build());
    channel.basicPublish("", "nowhere", null, new byte[0]);
    await().untilAsserted(() -> assertThat(confirmed).containsExactly(1L, 2L));
  }

  @Test
  void anUnroutableMandatoryMessageComesBackBeforeItsConfirm() throws Exception {
    List<Object> events = new CopyOnWriteArrayList<>();
    channel.addReturnListener(events::add);
    channel.addConfirmListener((_, _) -> events.add("ack"), (_, _) -> events.add("nack"));
    channel.confirmSelect();
    channel.basicPublish("amq.direct", "dropped", false, null, new byte[0]);
    await().until(() -> events.size() == 1);
    channel.basicPublish(
        "amq.direct", "key", true, properties().messageId("m").build(), new byte[] {7});
    await().until(() -> events.size() == 3);

    Return returned = (Return) events.get(1);
    assertThat(events).containsExactly("ack", returned, "ack");
    assertThat(returned)
        .extracting(
            Return::getReplyCode, Return::getReplyText, Return::getExchange, Return::getRoutingKey)
        .containsExactly(312, "NO_ROUTE", "amq.direct", "key");
    assertThat(returned.getProperties().getMessageId()).isEqualTo("m");
    assertThat(returned.getBody()).containsExactly(7);
  }

  @Test
  void publishingToAMissingExchangeClosesTheChannel() throws Exception {
    AMQP.Channel.Close close =
        assertClosesChannel(
            404,
            "NOT_FOUND - no " + exchange("x"),
            it -> it.basicPublish("x", "", null, new byte[0]));
    assertThat(List.of(close.getClassId(), close.getMethodId())).containsExactly(60, 40);
  }

  @Test
  void aPublisherSeesEachChangeOfTopologyAtOnce() throws Exception {
    publish("", "q", "too early");
    declare("q");
    publish("amq.topic", "key", "unbound");
    channel.queueBind("q", "amq.topic", "#");
    publish("amq.topic", "key", "bound");
    assertThat(drain("q")).containsExactly("bound");
    channel.queueDelete("q");
    declare("q");
    publish("amq.topic", "key", "binding gone");
    send("q", "new queue");
    assertThat(drain("q")).containsExactly("new queue");
  }

  @Test
  void ccAndBccAddRoutingKeysAndBccIsHidden() throws Exception {
    for (String name : List.of("to", "cc", "bcc")) {
      declareBound(name, "amq.direct", name);
    }
    for (String exchange : List.of("", "amq.direct")) {
      publish(exchange, "to", headers("CC", List.of("cc", "to", 1), "BCC", List.of("bcc")), "m");
      for (String name : List.of("to", "cc", "bcc")) {
        GetResponse got = get(name);
        assertThat(got.getMessageCount()).isZero();
        assertThat(got.getEnvelope().getRoutingKey()).isEqualTo("to");
        assertThat(headersOf(got)).containsOnly(entry("CC", List.of("cc", "to", 1)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CC", "BCC"})
  void extraRoutingKeysMustBeAnArray(String header) throws Exception {
    assertPreconditionFails(
        "invalid message: {unacceptable_type_in_header,\"" + header + "\",longstr}",
        it -> it.basicPublish("", "q", headers(header, "key").build(), new byte[0]));
  }
}
