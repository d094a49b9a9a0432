package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Frames;
import io.warrenmq.broker.protocol.Method;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ConnectionLimitsTest {
  @Test
  void dropsAClientThatDoesNotFinishItsHandshake() throws Exception {
    try (Broker broker = Broker.builder().handshakeTimeout(Duration.ofMillis(100)).start();
        RawClient silent = new RawClient(broker.uri())) {
      assertThat(silent.readToEnd()).isEmpty();
    }
  }

  @Test
  void sendsHeartbeatsAndDropsAClientThatSendsNone() throws Exception {
    try (Broker broker = Broker.builder().start();
        RawClient client = new RawClient(broker.uri()).open(1)) {
      assertThat(client.readFrame(Frame.HEARTBEAT).readableBytes()).isZero();

      assertThat(client.readToEnd().length % Frame.OVERHEAD_BYTES).isZero();
    }
  }

  @Test
  void refusesAConnectionPastTheLimitUntilOneCloses() throws Exception {
    try (Broker broker = Broker.builder().maxConnections(1).start()) {
      try (RawClient first = new RawClient(broker.uri()).open(0);
          RawClient second = new RawClient(broker.uri())) {
        assertThat(second.readToEnd()).isEmpty();
        first.send(Frames.openChannel(2)).expect(Method.CHANNEL_OPEN_OK);
      }

      await().ignoreExceptions().untilAsserted(() -> new StockClient(broker).close());
    }
  }

  @Test
  void refusesAChannelPastTheLimit() throws Exception {
    try (Broker broker = Broker.builder().start();
        RawClient client = new RawClient(broker.uri()).open(0)) {
      for (int channel = 2; channel <= Limits.DEFAULT_CHANNEL_MAX; channel++) {
        client.send(Frames.openChannel(channel)).expect(Method.CHANNEL_OPEN_OK);
      }
      client.send(Frames.openChannel(Limits.DEFAULT_CHANNEL_MAX + 1));

      assertThat(client.expectClose(Method.CONNECTION_CLOSE))
          .startsWith("530")
          .contains("channel_max (2047)");
    }
  }

  @Test
  void namesALimitThatIsOutOfRange() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Broker.builder().memoryBudget(1000))
        .withMessage("memoryBudget must be at least 4194304, not 1000");
  }
}
