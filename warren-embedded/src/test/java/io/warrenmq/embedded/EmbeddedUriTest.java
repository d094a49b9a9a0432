package io.warrenmq.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.warrenmq.broker.Broker;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedUriTest {
  private final Queue queue = Queue.durable("orders");

  @Test
  void aDirectoryKeepsMessagesForTheNextRun(@TempDir Path folder) {
    String uri = "embedded:" + folder.resolve("my data");
    try (Warren warren = Warren.connect(uri)) {
      warren.admin().declare(queue);
      warren.template().convertAndSend(queue.destination(), "kept");
    }
    try (Warren warren = Warren.connect(uri)) {
      assertThat(warren.template().receiveAndConvert(queue, Duration.ZERO, String.class))
          .contains("kept");
    }
  }

  @Test
  void temporaryBrokersAreSeparateAndAdmitNoGuest() {
    try (Warren one = Warren.connect("embedded:temp");
        Warren other = Warren.connect("embedded:temp")) {
      one.admin().declare(queue);

      assertThat(other.admin().info(queue)).isEmpty();
      assertThatThrownBy(
              () -> Warren.connect("amqp://127.0.0.1:" + one.unwrap(Broker.class).port()))
          .hasMessageContaining("ACCESS_REFUSED");
    }
  }

  @Test
  void closingLeavesNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Warren warren = Warren.connect("embedded:temp")) {
      warren.listener(String.class, queue).reply(text -> text);
      warren.template().convertSendAndReceiveAsync(queue.destination(), "x", String.class).join();
      warren.template().invoke(scoped -> scoped.convertAndSend(queue.destination(), "x"));
    }

    await()
        .untilAsserted(() ->
            assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .noneMatch(thread -> thread.getName().startsWith("warren")));
  }

  @Test
  void aDirectoryInUseAndAMalformedUriAreRefused(@TempDir Path folder) {
    try (Warren first = Warren.connect("embedded:" + folder)) {
      assertThatThrownBy(() -> Warren.connect("embedded:" + folder))
          .isInstanceOf(ConnectionException.class)
          .hasMessageContaining(folder.toString());
      assertThat(first.health().isHealthy()).isTrue();
    }
    assertThatThrownBy(() -> Warren.connect("embedded:")).hasMessageContaining("embedded:./data");
    assertThatThrownBy(() -> Warren.connect("embedded://data"))
        .hasMessageContaining("embedded:./data");
  }
}
