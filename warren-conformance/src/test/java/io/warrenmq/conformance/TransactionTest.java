package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionTest extends OnBothBrokers {
  private Channel transacted;

  @BeforeEach
  void select() throws Exception {
    declareWithDeadLetters("q");
    transacted = connection.createChannel();
    transacted.txSelect();
  }

  @Test
  void publishesShowOnlyAtCommit() throws Exception {
    publishInTransaction("q", "rolled back");
    transacted.txRollback();
    publishInTransaction("q", "1");
    publishInTransaction("q", "2");
    assertThat(transacted.basicGet("q", true)).isNull();
    transacted.txCommit();
    publishInTransaction("q", "never committed");
    transacted.close();
    assertThat(drain("q")).containsExactly("1", "2");
  }

  @Test
  void aRollbackLeavesDeliveriesUnacknowledgedAndRequeuesNothing() throws Exception {
    send("q", "1", "2");
    transacted.basicGet("q", false);
    transacted.basicGet("q", false);
    transacted.basicAck(2, true);
    transacted.txRollback();
    assertThat(drain("q")).isEmpty();
    transacted.basicAck(1, false);
    transacted.txCommit();
    transacted.basicAck(2, false);
    transacted.close();
    awaitReady("q", 1);
    assertThat(drain("q")).containsExactly("2");
  }

  @Test
  void rejectionsTakeEffectAtCommit() throws Exception {
    send("q", "requeued", "dead");
    transacted.basicReject(tag(transacted.basicGet("q", false)), true);
    transacted.basicReject(tag(transacted.basicGet("q", false)), false);
    assertThat(transacted.basicGet("q", true)).isNull();
    assertThat(drain("dead")).isEmpty();
    transacted.txCommit();
    assertThat(body(get("q"))).isEqualTo("requeued");
    assertThat(body(get("dead"))).isEqualTo("dead");
  }

  @Test
  void anAcknowledgementFreesPrefetchOnlyAtCommit() throws Exception {
    send("q", "1", "2");
    transacted.basicQos(1);
    Inbox inbox = Inbox.of(transacted, "q");
    inbox.ack(0);
    assertThat(transacted.messageCount("q")).isOne();
    transacted.txCommit();
    inbox.expect("1", "2");
  }

  @Test
  void aMessageIsRoutedWhenPublishedAndReturnedAtCommit() throws Exception {
    List<String> returned = new CopyOnWriteArrayList<>();
    transacted.addReturnListener(it -> returned.add(it.getRoutingKey()));
    publishInTransaction("later", "m");
    transacted.queueDeclare("later", true, false, false, null);
    assertThat(returned).isEmpty();
    transacted.txCommit();
    assertThat(returned).containsExactly("later");
    assertThat(drain("later")).isEmpty();
  }

  @Test
  void mistakesAreReportedBeforeCommit() throws Exception {
    assertClosesChannel(
        404,
        "NOT_FOUND - no " + exchange("x"),
        it -> {
          it.txSelect();
          it.basicPublish("x", "", null, new byte[0]);
        });
    assertPreconditionFails(
        "unknown delivery tag 1",
        it -> {
          it.txSelect();
          it.basicAck(1, false);
        });
  }

  @Test
  void aFullQueueFailsTheCommitAndTheRestIsApplied() throws Exception {
    declare("full", "x-max-length", 0, "x-overflow", "reject-publish");
    assertPreconditionFails(
        "partial tx completion",
        it -> {
          it.txSelect();
          it.basicPublish("", "full", null, new byte[0]);
          it.basicPublish("", "q", null, "applied".getBytes(UTF_8));
          it.txCommit();
        });
    assertThat(body(get("q"))).isEqualTo("applied");
  }

  @Test
  void aChannelHasTransactionsOrConfirmsOrNeither() throws Exception {
    assertPreconditionFails("channel is not transactional", Channel::txCommit);
    assertPreconditionFails("channel is not transactional", Channel::txRollback);
    assertPreconditionFails(
        "cannot switch from confirm to tx mode",
        it -> {
          it.confirmSelect();
          it.txSelect();
        });
    assertPreconditionFails(
        "cannot switch from tx to confirm mode",
        it -> {
          it.txSelect();
          it.confirmSelect();
        });
  }

  private void publishInTransaction(String queue, String body) throws IOException {
    transacted.basicPublish(
        "", queue, true, properties().deliveryMode(2).build(), body.getBytes(UTF_8));
  }
}
