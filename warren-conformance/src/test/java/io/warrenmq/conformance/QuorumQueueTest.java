package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.rabbitmq.client.GetResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuorumQueueTest extends OnBothBrokers {
  private static final String TYPE = "x-queue-type";
  private static final String QUORUM = "quorum";

  @Test
  void itMustBeDurableSharedAndNamed() throws Exception {
    Map<String, Object> quorum = table(TYPE, QUORUM);
    assertPreconditionFails(
        "invalid property 'auto-delete' for " + queue("q"),
        it -> it.queueDeclare("q", false, true, true, quorum));
    assertPreconditionFails(
        "invalid property 'exclusive-owner' for " + queue("q"),
        it -> it.queueDeclare("q", false, true, false, quorum));
    assertPreconditionFails(
        "invalid property 'non-durable' for " + queue("q"),
        it -> it.queueDeclare("q", false, false, false, quorum));
    assertPreconditionFails(
        "Cannot declare a server-named queue for type rabbit_quorum_queue",
        it -> it.queueDeclare("", true, false, false, quorum));
  }

  @Test
  void itsArgumentsAreItsOwn() throws Exception {
    assertPreconditionFails(
        "invalid arg 'x-max-priority' for " + queue("q") + " of queue type rabbit_quorum_queue",
        it -> it.queueDeclare("q", true, false, false, table(TYPE, QUORUM, "x-max-priority", 5)));
    assertPreconditionFails(
        "invalid arg 'x-dead-letter-strategy' for " + queue("q") + ": invalid_dlx_strategy",
        it ->
            it.queueDeclare(
                "q", true, false, false, table(TYPE, QUORUM, "x-dead-letter-strategy", "twice")));
    declare("q", TYPE, QUORUM);
    assertPreconditionFails(
        "inequivalent arg 'x-queue-type' for "
            + queue("q")
            + ": received 'classic' but current is 'quorum'",
        it -> it.queueDeclare("q", true, false, false, null));
  }

  @Test
  void itHasNoConditionalDeleteGlobalPrefetchOrGetBesideASingleActiveConsumer() throws Exception {
    declare("q", TYPE, QUORUM, "x-single-active-consumer", true);
    String delete =
        "NOT_IMPLEMENTED - cannot delete "
            + queue("q")
            + ". queue.delete operations with %s flag set are not supported by quorum queues";
    assertClosesConnection(
        540, delete.formatted("if-unused"), it -> it.queueDelete("q", true, true));
    assertClosesConnection(
        540, delete.formatted("if-empty"), it -> it.queueDelete("q", false, true));
    assertClosesConnection(
        540,
        "NOT_IMPLEMENTED - " + queue("q") + " does not support global qos",
        it -> {
          it.basicQos(1, true);
          Inbox.of(it, "q");
        });
    assertClosesChannel(
        405,
        "RESOURCE_LOCKED - cannot obtain access to locked "
            + queue("q")
            + ". basic.get operations are not supported by <<\"quorum\">> queues with single active consumer",
        it -> it.basicGet("q", true));
  }

  @Test
  void everyKindOfReturnIsCountedUntilTheLimit() throws Exception {
    declareWithDeadLetters("q", TYPE, QUORUM, "x-delivery-limit", 3);
    send("q", "poison");
    GetResponse first = get("q");
    assertThat(first.getProps().getHeaders()).isNull();
    channel.basicReject(tag(first), true);
    assertThat(headersOf(get("q"))).containsOnly(entry("x-delivery-count", 1L));
    channel.basicRecover();
    assertThat(headersOf(get("q"))).containsOnly(entry("x-delivery-count", 2L));
    channel.close();
    channel = connection.createChannel();
    GetResponse last = get("q");
    assertThat(headersOf(last)).containsOnly(entry("x-delivery-count", 3L));
    assertThat(last.getEnvelope().isRedeliver()).isTrue();
    channel.basicNack(tag(last), false, true);
    assertThat(DeadLetterTest.story(get("dead"))).containsExactly("q delivery_limit 1");
  }

  @Test
  void theLimitIsTwentyReturnsByDefault() throws Exception {
    declareWithDeadLetters("q", TYPE, QUORUM);
    send("q", "poison");
    for (int returns = 0; returns <= 20; returns++) {
      channel.basicReject(tag(get("q")), true);
    }
    assertThat(body(get("dead"))).isEqualTo("poison");
  }

  @Test
  void aLimitOfMinusOneIsNoLimit() throws Exception {
    declare("q", TYPE, QUORUM, "x-delivery-limit", -1);
    send("q", "poison");
    for (int returns = 0; returns < 25; returns++) {
      channel.basicReject(tag(get("q")), true);
    }
    assertThat(headersOf(get("q"))).containsEntry("x-delivery-count", 25L);
  }

  @Test
  void returnedMessagesComeFirstInTheOrderOfTheirReturn() throws Exception {
    declare("q", TYPE, QUORUM);
    send("q", "1", "2", "3");
    List<GetResponse> held = List.of(get("q"), get("q"));
    channel.basicReject(tag(held.get(1)), true);
    awaitReady("q", 2);
    channel.basicReject(tag(held.getFirst()), true);
    awaitReady("q", 3);
    assertThat(drain("q")).containsExactly("2", "1", "3");
  }

  @Test
  void twoMessagesOfPriorityAboveFourGoForEachOther() throws Exception {
    declare("q", TYPE, QUORUM);
    publish("", "q", properties().priority(4), "n1");
    send("q", "n2");
    for (int i = 1; i <= 5; i++) {
      publish("", "q", properties().priority(4 + i), "h" + i);
    }
    assertThat(drain("q")).containsExactly("h1", "h2", "n1", "h3", "h4", "n2", "h5");
  }

  @Test
  void rejectPublishLetsOneMessageOverTheLimitIn() throws Exception {
    declare("q", TYPE, QUORUM, "x-max-length", 1, "x-overflow", "reject-publish");
    send("q", "1", "2");
    awaitReady("q", 2);
    // A publisher hears that the queue is full a moment after its confirm; a new one asks.
    reconnect();
    assertThat(publish("", "q", "3")).isFalse();
    assertThat(drain("q")).containsExactly("1", "2");
  }

  @Test
  void atLeastOnceDeadLettersReachTheirQueue() throws Exception {
    declareWithDeadLetters(
        "q",
        TYPE,
        QUORUM,
        "x-dead-letter-strategy",
        "at-least-once",
        "x-overflow",
        "reject-publish");
    send("q", "m");
    channel.basicReject(tag(get("q")), false);
    assertThat(DeadLetterTest.story(get("dead"))).containsExactly("q rejected 1");
  }

  @Test
  void aConsumerOfHigherPriorityBecomesTheActiveOneOnceTheOtherHasSettled() throws Exception {
    declare("q", TYPE, QUORUM, "x-single-active-consumer", true);
    Inbox low = Inbox.of(channel, "q");
    send("q", "1");
    low.expect("1");
    Inbox high = Inbox.of(channel, "q", "x-priority", 1);
    send("q", "2");
    awaitReady("q", 1);
    low.ack(0);
    high.expect("2");
  }
}
