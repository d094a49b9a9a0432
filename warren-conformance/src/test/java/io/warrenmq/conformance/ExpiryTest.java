package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpiryTest extends OnBothBrokers {
  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void theShorterOfTheQueuesAndTheMessagesLifetimeCounts(String type) throws Exception {
    declareWithDeadLetters("short", "x-queue-type", type, "x-message-ttl", 50);
    declareWithDeadLetters("long", "x-queue-type", type, "x-message-ttl", 600_000);
    publish("", "short", properties().expiration("600000"), "by queue");
    assertThat(body(get("dead"))).isEqualTo("by queue");
    publish("", "long", properties().expiration("50"), "by message");
    send("long", "stays");
    assertThat(body(get("dead"))).isEqualTo("by message");
    assertThat(drain("long")).containsExactly("stays");
  }

  @Test
  void aMessageExpiresOnlyAtTheHead() throws Exception {
    declareWithDeadLetters("q");
    send("q", "head");
    publish("", "q", properties().expiration("0"), "behind");
    assertThat(channel.messageCount("q")).isEqualTo(2);
    assertThat(get("q").getMessageCount()).isZero();
    assertThat(body(get("dead"))).isEqualTo("behind");
  }

  @Test
  void aLifetimeOfZeroReachesOnlyAWaitingConsumer() throws Exception {
    declare("q", "x-message-ttl", 0);
    send("q", "nobody waits");
    channel.basicQos(1);
    Inbox inbox = Inbox.of(channel, "q");
    send("q", "taken", "no room");
    inbox.ack(0);
    channel.basicGet("q", true);
    send("q", "taken too");
    inbox.expect("taken", "taken too");
  }

  @Test
  void aHeldMessageDoesNotExpireUntilItIsRequeued() throws Exception {
    declareWithDeadLetters("q", "x-message-ttl", 20);
    channel.basicQos(1);
    Inbox inbox = Inbox.of(channel, "q");
    send("q", "held", "younger");
    assertThat(body(get("dead"))).isEqualTo("younger");
    channel.basicReject(tag(inbox.message(0)), true);
    assertThat(body(get("dead"))).isEqualTo("held");
    inbox.expect("held");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "soon|no_integer",
        "''|no_integer",
        "-1|{value_negative,-1}",
        "1.5|{leftover_string,\".5\"}",
        "315360000001|{value_too_large,315360000001}"
      })
  void anExpirationMustBeAWholeNumberInRange(String expiration, String reason) throws Exception {
    assertPreconditionFails(
        "invalid expiration '" + expiration + "': " + reason,
        it -> it.basicPublish("", "q", properties().expiration(expiration).build(), new byte[0]));
  }

  @Test
  void anUnusedQueueExpiresWithoutDeadLetteringButAConsumedOneStays() throws Exception {
    declareWithDeadLetters("consumed", "x-expires", 1000);
    Inbox inbox = Inbox.of(channel, "consumed");
    declareWithDeadLetters("unused", "x-expires", 1000);
    awaitUnroutable("unused");
    assertThat(drain("dead")).isEmpty();
    assertThat(queueExists("consumed")).isTrue();
    inbox.cancel();
    awaitUnroutable("consumed");
  }

  /** Looks by publishing, since a declare would renew the queue's lease. */
  private void awaitUnroutable(String queue) {
    List<String> returned = new CopyOnWriteArrayList<>();
    channel.addReturnListener(it -> returned.add(it.getRoutingKey()));
    await()
        .until(() -> {
          channel.basicPublish("", queue, true, null, new byte[0]);
          return returned.contains(queue);
        });
  }
}
