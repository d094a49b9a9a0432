package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.GetResponse;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterTest extends OnBothBrokers {
  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void aRejectedMessageCarriesTheStoryOfItsDeath(String type) throws Exception {
    declare("q", "x-queue-type", type, "x-dead-letter-exchange", "amq.fanout");
    channel.queueBind("q", "amq.direct", "key");
    declareBound("dead", "amq.fanout", "");
    publish(
        "amq.direct",
        "key",
        headers("mine", 1).expiration("600000").messageId("id").deliveryMode(2),
        "m");
    channel.basicReject(tag(get("q")), false);

    GetResponse dead = get("dead");
    assertThat(dead.getEnvelope())
        .hasToString(new Envelope(2, false, "amq.fanout", "key").toString());
    assertThat(dead.getProps().builder().headers(null).build())
        .isEqualTo(properties().messageId("id").deliveryMode(2).build());
    Map<String, Object> headers = headersOf(dead);
    headers.remove("x-death");
    assertThat(headers)
        .isEqualTo(
            table(
                "mine",
                1,
                "x-first-death-reason",
                "rejected",
                "x-first-death-queue",
                "q",
                "x-first-death-exchange",
                "amq.direct",
                "x-last-death-reason",
                "rejected",
                "x-last-death-queue",
                "q",
                "x-last-death-exchange",
                "amq.direct"));
    Map<String, Object> death = deaths(dead).getFirst();
    assertThat(((Date) death.remove("time")).toInstant())
        .isBetween(Instant.now().minusSeconds(600), Instant.now());
    assertThat(death)
        .isEqualTo(
            table(
                "count",
                1L,
                "reason",
                "rejected",
                "queue",
                "q",
                "exchange",
                "amq.direct",
                "routing-keys",
                List.of("key"),
                "original-expiration",
                "600000"));
  }

  @Test
  void aRetryLoopCountsEachQueueAndReasonNewestFirst() throws Exception {
    declare("work", "x-dead-letter-exchange", "", "x-dead-letter-routing-key", "wait");
    declare(
        "wait",
        "x-dead-letter-exchange",
        "",
        "x-dead-letter-routing-key",
        "work",
        "x-message-ttl",
        1);
    send("work", "m");
    for (int i = 0; i < 3; i++) {
      channel.basicNack(tag(get("work")), false, false);
    }
    GetResponse retried = get("work");
    assertThat(story(retried)).containsExactly("wait expired 3", "work rejected 3");
    assertThat(headersOf(retried))
        .containsEntry("x-first-death-queue", "work")
        .containsEntry("x-last-death-queue", "wait")
        .containsEntry("x-last-death-reason", "expired");
  }

  @Test
  void aHistorySentByAClientIsReplacedNotContinued() throws Exception {
    declareWithDeadLetters("q");
    send("q", "m");
    channel.basicReject(tag(get("q")), false);
    publish("", "q", get("dead").getProps().builder(), "again");
    GetResponse republished = get("q");
    assertThat(story(republished)).containsExactly("q rejected 1");
    channel.basicReject(tag(republished), false);
    assertThat(story(get("dead"))).containsExactly("q rejected 1");
  }

  @Test
  void aCycleWithoutARejectionEndsButOtherQueuesGetTheirCopy() throws Exception {
    declare("q", "x-dead-letter-exchange", "amq.fanout", "x-max-length", 1);
    channel.queueBind("q", "amq.fanout", "");
    declareBound("witness", "amq.fanout", "");
    send("q", "1", "2");
    assertThat(story(get("witness"))).containsExactly("q maxlen 1");
    assertThat(drain("q")).containsExactly("2");
    assertThat(drain("witness")).isEmpty();
  }

  @Test
  void aCycleThroughTwoQueuesEndsToo() throws Exception {
    declare(
        "a", "x-dead-letter-exchange", "", "x-dead-letter-routing-key", "b", "x-message-ttl", 1);
    declare("b", "x-dead-letter-exchange", "amq.fanout", "x-message-ttl", 1);
    channel.queueBind("a", "amq.fanout", "");
    declareBound("witness", "amq.fanout", "");
    send("a", "1");
    assertThat(story(get("witness"))).containsExactly("b expired 1", "a expired 1");
    send("a", "2");
    assertThat(body(get("witness"))).isEqualTo("2");
  }

  @Test
  void aRejectedMessageMayReturnToTheBackOfItsOwnQueue() throws Exception {
    declare("q", "x-dead-letter-exchange", "");
    send("q", "1", "2");
    channel.basicReject(tag(get("q")), false);
    awaitReady("q", 2);
    assertThat(drain("q")).containsExactly("2", "1");
  }

  @Test
  void aDeadLetterKeepsAllItsRoutingKeysButShowsNoBcc() throws Exception {
    declare("q", "x-dead-letter-exchange", "amq.direct");
    declareBound("cc", "amq.direct", "copy");
    declareBound("bcc", "amq.direct", "blind");
    publish("", "q", headers("CC", List.of("copy"), "BCC", List.of("blind")), "m");
    channel.basicReject(tag(get("q")), false);
    assertThat(deaths(get("cc")).getFirst()).containsEntry("routing-keys", List.of("q", "copy"));
    assertThat(headersOf(get("bcc"))).containsKey("CC").doesNotContainKey("BCC");
  }

  @Test
  void aDeadLetterRoutingKeyReplacesAllOthers() throws Exception {
    declareWithDeadLetters("q");
    declare("cc");
    publish("", "q", headers("CC", List.of("cc")), "m");
    channel.basicReject(tag(get("q")), false);
    assertThat(get("dead").getEnvelope().getRoutingKey()).isEqualTo("dead");
    assertThat(drain("cc")).containsExactly("m");
  }

  @Test
  void aHeadersExchangeCanSortDeadLettersByReason() throws Exception {
    declare("q", "x-dead-letter-exchange", "amq.match", "x-max-length", 1);
    declare("rejected");
    channel.queueBind(
        "rejected",
        "amq.match",
        "",
        table("x-match", "all-with-x", "x-first-death-reason", "rejected"));
    send("q", "pushed out", "refused");
    channel.basicReject(tag(get("q")), false);
    assertThat(body(get("rejected"))).isEqualTo("refused");
  }

  @Test
  void aMissingDeadLetterExchangeDropsAndAnInternalOneServes() throws Exception {
    declare("q", "x-dead-letter-exchange", "x");
    send("q", "dropped", "kept");
    channel.basicReject(tag(get("q")), false);
    GetResponse kept = get("q");
    channel.exchangeDeclare("x", "fanout", true, false, true, null);
    declareBound("dead", "x", "");
    channel.basicReject(tag(kept), false);
    assertThat(body(get("dead"))).isEqualTo("kept");
  }

  @Test
  void messagesRejectedTogetherKeepTheirOrder() throws Exception {
    declareWithDeadLetters("q");
    send("q", "1", "2", "3");
    channel.basicNack(tag(Inbox.of(channel, "q").message(2)), true, false);
    Inbox.of(channel, "dead").expect("1", "2", "3");
  }

  @Test
  void purgingAndDeletingMakeNoDeadLetters() throws Exception {
    declareWithDeadLetters("q");
    send("q", "purged");
    channel.queuePurge("q");
    send("q", "deleted");
    channel.queueDelete("q");
    assertThat(drain("dead")).isEmpty();
  }

  static List<String> story(GetResponse got) {
    return deaths(got).stream()
        .map(it -> it.get("queue") + " " + it.get("reason") + " " + it.get("count"))
        .toList();
  }

  @SuppressWarnings("unchecked") // x-death is an array of tables.
  private static List<Map<String, Object>> deaths(GetResponse got) {
    return (List<Map<String, Object>>) headersOf(got).get("x-death");
  }
}
