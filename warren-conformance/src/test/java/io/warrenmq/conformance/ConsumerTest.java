package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsumerTest extends OnBothBrokers {
  @Test
  void theBrokerMakesUpATagAndRefusesOneInUse() throws Exception {
    declare("q");
    assertThat(Inbox.of(channel, "q").consumerTag()).matches("amq\\.ctag-[\\w-]{22}");
    assertClosesConnection(
        530,
        "NOT_ALLOWED - attempt to reuse consumer tag 't'",
        it -> {
          it.basicConsume("q", true, "t", new DefaultConsumer(it));
          // The client itself would refuse a second basicConsume.
          it.rpc(new AMQP.Basic.Consume.Builder().queue("q").consumerTag("t").build());
        });
  }

  @Test
  void cancellingAnUnknownTagIsHarmless() throws Exception {
    assertThat(channel.rpc(new AMQP.Basic.Cancel.Builder().consumerTag("t").build()).getMethod())
        .isEqualTo(new AMQP.Basic.CancelOk.Builder().consumerTag("t").build());
  }

  @Test
  void aCancelledConsumerKeepsWhatItHolds() throws Exception {
    declare("q");
    Inbox inbox = Inbox.of(channel, "q");
    send("q", "held");
    inbox.expect("held");
    inbox.cancel();
    send("q", "later");
    assertThat(drain("q")).containsExactly("later");
    channel.basicReject(tag(inbox.message(0)), true);
    assertThat(drain("q")).containsExactly("held");
  }

  @Test
  void deletingAQueueCancelsItsConsumers() throws Exception {
    declare("q");
    Inbox inbox = Inbox.of(connect(factory).createChannel(), "q");
    send("q", "held");
    inbox.expect("held");
    channel.queueDelete("q");
    await().until(inbox::isCancelledByBroker);
    inbox.ack(0);
    assertThat(inbox.getChannel().queueDeclare().getQueue()).isNotEmpty();
  }

  @Test
  void consumersTakeTurnsEvenInABurst() throws Exception {
    declare("q");
    Inbox first = Inbox.of(channel, "q");
    Inbox second = Inbox.autoAck(connect(factory).createChannel(), "q");
    Inbox third = Inbox.of(channel, "q");
    for (int i = 1; i <= 9; i++) {
      channel.basicPublish("", "q", null, Integer.toString(i).getBytes(UTF_8));
    }
    first.expect("1", "4", "7");
    second.expect("2", "5", "8");
    third.expect("3", "6", "9");
  }

  @Test
  void prefetchLimitsEachLaterConsumerAndNeitherGetNorAutoAck() throws Exception {
    declare("q");
    declare("earlier");
    declare("auto");
    Inbox earlier = Inbox.of(channel, "earlier");
    channel.basicQos(1);
    send("q", "1", "2", "3", "4", "5");
    Inbox first = Inbox.of(channel, "q");
    Inbox second = Inbox.of(channel, "q");
    Inbox auto = Inbox.autoAck(channel, "auto");
    send("earlier", "a", "b");
    send("auto", "a", "b");
    earlier.expect("a", "b");
    auto.expect("a", "b");
    assertThat(body(get("q"))).isEqualTo("3");
    second.ack(0);
    second.expect("2", "4");
    first.expect("1");
    assertThat(drain("q")).containsExactly("5");
  }

  @Test
  void globalPrefetchIsSharedByAChannelAndCanBeRaised() throws Exception {
    declare("a");
    declare("b");
    channel.basicQos(2, true);
    send("a", "a1");
    send("b", "b1", "b2", "b3", "b4");
    Inbox a = Inbox.of(channel, "a");
    a.expect("a1");
    Inbox b = Inbox.of(channel, "b");
    b.expect("b1");
    awaitReady("b", 3);
    a.ack(0);
    b.expect("b1", "b2");
    channel.basicQos(3, true);
    b.expect("b1", "b2", "b3");
    assertThat(drain("b")).containsExactly("b4");
  }

  @Test
  void aChannelAtItsGlobalPrefetchStopsAnAutoAckConsumerToo() throws Exception {
    declare("a");
    declare("b");
    channel.basicQos(1, true);
    send("a", "a1");
    send("b", "b1", "b2");
    Inbox a = Inbox.of(channel, "a");
    a.expect("a1");
    Inbox b = Inbox.autoAck(channel, "b");
    awaitReady("b", 2);
    b.expect();
    a.ack(0);
    b.expect("b1", "b2");
  }

  @Test
  void aLowerPriorityConsumerGetsOnlyWhatHigherOnesCannotTake() throws Exception {
    declare("q");
    Inbox low = Inbox.of(channel, "q", "x-priority", -1);
    channel.basicQos(2);
    Inbox high = Inbox.of(channel, "q", "x-priority", 5);
    send("q", "1", "2", "3");
    high.expect("1", "2");
    low.expect("3");
    assertPreconditionFails(
        "invalid arg 'x-priority' for " + queue("q") + ": \"expected integer, got longstr\"",
        it -> Inbox.of(it, "q", "x-priority", "high"));
  }

  @Test
  void anExclusiveConsumerIsAlone() throws Exception {
    declare("q");
    String inUse = "ACCESS_REFUSED - " + queue("q") + " in exclusive use";
    Inbox shared = Inbox.of(channel, "q");
    assertClosesChannel(403, inUse, it -> Inbox.exclusive(it, "q"));
    shared.cancel();
    Inbox exclusive = Inbox.exclusive(channel, "q");
    assertClosesChannel(403, inUse, it -> Inbox.of(it, "q"));
    exclusive.cancel();
    assertThat(Inbox.of(channel, "q").consumerTag()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void aSingleActiveConsumerGetsAllUntilItLeaves(String type) throws Exception {
    declare("q", "x-queue-type", type, "x-single-active-consumer", true);
    Channel leaving = connection.createChannel();
    leaving.basicQos(2);
    Inbox first = Inbox.of(leaving, "q");
    Inbox second = Inbox.of(channel, "q");
    Inbox third = Inbox.of(channel, "q");
    send("q", "1", "2", "3");
    first.expect("1", "2");
    awaitReady("q", 1);
    leaving.close();
    second.expect("1", "2", "3");
    for (int i = 0; i < 3; i++) {
      second.ack(i);
    }
    second.cancel();
    send("q", "4");
    third.expect("4");
  }

  @Test
  void aSingleActiveQueueRefusesAnExclusiveConsumer() throws Exception {
    declare("q", "x-single-active-consumer", true);
    assertClosesChannel(
        403,
        "ACCESS_REFUSED - " + queue("q") + " in exclusive use",
        it -> Inbox.exclusive(it, "q"));
  }
}
