package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.GetResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitTest extends OnBothBrokers {
  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void theOldestMessagesMakeRoomByDefault(String type) throws Exception {
    declareWithDeadLetters("q", "x-queue-type", type, "x-max-length", 2);
    send("q", "1", "2", "3", "4");
    assertThat(drain("q")).containsExactly("3", "4");
    assertThat(headersOf(get("dead"))).containsEntry("x-first-death-reason", "maxlen");
    assertThat(body(get("dead"))).isEqualTo("2");
  }

  @Test
  void theByteLimitCountsBodiesOnly() throws Exception {
    declare("q", "x-max-length-bytes", 5);
    send("q", "a", "bb");
    publish("", "q", headers("long", "not counted at all"), "ccc");
    assertThat(drain("q")).containsExactly("bb", "ccc");
    send("q", "a", "too long");
    assertThat(drain("q")).isEmpty();
  }

  @Test
  void heldMessagesCountOnlyOnceRequeued() throws Exception {
    declare("q", "x-max-length", 1);
    send("q", "held");
    GetResponse held = get("q");
    send("q", "ready");
    channel.basicReject(tag(held), true);
    assertThat(drain("q")).containsExactly("ready");
  }

  @Test
  void aWaitingConsumerKeepsAShortQueueFromOverflowingInABurst() throws Exception {
    declare("q", "x-max-length", 0);
    Inbox inbox = Inbox.of(connect(factory).createChannel(), "q");
    for (String body : List.of("1", "2", "3")) {
      channel.basicPublish("", "q", null, body.getBytes(UTF_8));
    }
    inbox.expect("1", "2", "3");
  }

  @ParameterizedTest
  @CsvSource({"reject-publish,0", "reject-publish-dlx,1"})
  void aFullQueueRefusesWhileOthersStillTakeTheMessage(String overflow, int deadLetters)
      throws Exception {
    declareWithDeadLetters("q", "x-max-length", 1, "x-overflow", overflow);
    channel.queueBind("q", "amq.fanout", "");
    declareBound("roomy", "amq.fanout", "");
    assertThat(publish("amq.fanout", "", "1")).isTrue();
    assertThat(publish("amq.fanout", "", "2")).isFalse();
    assertThat(drain("q")).containsExactly("1");
    assertThat(publish("amq.fanout", "", "3")).isTrue();
    assertThat(drain("roomy")).containsExactly("1", "2", "3");
    awaitReady("dead", deadLetters);
  }

  @Test
  void aRefusalAmongManyConfirmsNamesJustItsMessage() throws Exception {
    declare("q");
    declare("full", "x-max-length-bytes", 0, "x-overflow", "reject-publish");
    List<Long> refused = new CopyOnWriteArrayList<>();
    channel.addConfirmListener((_, _) -> {}, (tag, _) -> refused.add(tag));
    channel.confirmSelect();
    for (String queue : List.of("q", "q", "full", "q")) {
      channel.basicPublish("", queue, properties().deliveryMode(2).build(), new byte[1]);
    }
    assertThat(channel.waitForConfirms(PATIENCE.toMillis())).isFalse();
    assertThat(refused).containsExactly(3L);
  }

  @Test
  void higherPrioritiesComeFirstAndAreCappedAtTheMaximum() throws Exception {
    declare("q", "x-max-priority", 5);
    send("q", "none");
    for (int priority : new int[] {0, 2, 5, 200, 1}) {
      publish("", "q", properties().priority(priority), "p" + priority);
    }
    channel.basicReject(tag(get("q")), true);
    assertThat(drain("q")).containsExactly("p5", "p200", "p2", "p1", "none", "p0");
  }

  @Test
  void aPlainQueueIgnoresPriority() throws Exception {
    declare("q");
    send("q", "first");
    publish("", "q", properties().priority(9), "urgent");
    assertThat(drain("q")).containsExactly("first", "urgent");
  }

  @Test
  void aFullPriorityQueueDropsItsHeadThoughThatIsTheMostUrgent() throws Exception {
    declare("q", "x-max-priority", 5, "x-max-length", 1);
    send("q", "plain");
    publish("", "q", properties().priority(5), "urgent");
    assertThat(drain("q")).containsExactly("plain");
  }
}
