package io.warrenmq.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.GetResponse;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AcknowledgementTest extends OnBothBrokers {
  @BeforeEach
  void fillQueue() throws Exception {
    declare("q");
    send("q", "1", "2", "3", "4");
  }

  @Test
  void getCountsTagsAndWhatIsLeft() throws Exception {
    assertThat(List.of(channel.basicGet("q", true), get("q")))
        .map(it -> it.getEnvelope() + " " + it.getMessageCount())
        .containsExactly(
            new Envelope(1, false, "", "q") + " 3", new Envelope(2, false, "", "q") + " 2");
  }

  @Test
  void closingAChannelGivesBackWhatWasNotAcknowledged() throws Exception {
    Channel other = connection.createChannel();
    Inbox.of(other, "q").expect("1", "2", "3", "4");
    other.basicAck(2, false);
    other.close();
    awaitReady("q", 3);
    assertThat(get("q").getEnvelope().isRedeliver()).isTrue();
    assertThat(drain("q")).containsExactly("3", "4");
  }

  @Test
  void multipleCoversEarlierTagsAndZeroCoversAll() throws Exception {
    Inbox inbox = Inbox.of(channel, "q");
    inbox.expect("1", "2", "3", "4");
    inbox.cancel();
    channel.basicAck(1, false);
    channel.basicAck(2, true);
    channel.basicNack(0, true, true);
    assertThat(drain("q")).containsExactly("3", "4");
  }

  @Test
  void requeuedMessagesReturnToTheirPlaces() throws Exception {
    List<GetResponse> held = List.of(get("q"), get("q"), get("q"));
    channel.basicReject(tag(held.get(2)), true);
    channel.basicReject(tag(held.getFirst()), true);
    channel.basicNack(tag(held.get(1)), false, true);
    assertThat(List.of(get("q"), get("q"), get("q"), get("q")))
        .map(it -> body(it) + " " + it.getEnvelope().isRedeliver())
        .containsExactly("1 true", "2 true", "3 true", "4 false");
  }

  @Test
  void rejectingWithoutRequeueDrops() throws Exception {
    channel.basicReject(tag(get("q")), false);
    get("q");
    channel.basicNack(tag(get("q")), true, false);
    channel.basicRecover();
    assertThat(drain("q")).containsExactly("4");
  }

  @Test
  void recoverDeliversAgainUnderNewTags() throws Exception {
    Inbox inbox = Inbox.of(channel, "q");
    inbox.ack(3);
    channel.basicRecover();
    inbox.expect("1", "2", "3", "4", "1", "2", "3");
    assertThat(inbox.message(4).getEnvelope())
        .hasToString(new Envelope(5, true, "", "q").toString());
  }

  @Test
  void aTagMustBeOutstanding() throws Exception {
    assertPreconditionFails("unknown delivery tag 0", it -> it.basicAck(0, false));
    assertPreconditionFails("unknown delivery tag 9", it -> it.basicNack(9, true, true));
    assertPreconditionFails(
        "unknown delivery tag 1", it -> it.basicReject(tag(it.basicGet("q", true)), true));
    assertPreconditionFails(
        "unknown delivery tag 2",
        it -> {
          it.basicGet("q", false);
          it.basicAck(tag(it.basicGet("q", false)), false);
          it.basicAck(2, true);
        });
    awaitReady("q", 2);
    assertThat(drain("q")).containsExactly("2", "4");
  }

  @Test
  void autoAckGivesNothingBack() throws Exception {
    Channel other = connection.createChannel();
    Inbox.autoAck(other, "q").expect("1", "2", "3", "4");
    other.close();
    assertThat(drain("q")).isEmpty();
  }
}
