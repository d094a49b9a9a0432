package io.warrenmq.examples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ClientSamplesTest {
  @Test
  void theSamplesRun() {
    ClientSamples samples = new ClientSamples();
    ClientSamples.Order order = new ClientSamples.Order(1, "Ada");
    AtomicBoolean open = new AtomicBoolean();
    AtomicInteger charged = new AtomicInteger();
    try (Warren warren = ClientSamples.connect("embedded:temp")) {
      samples.declare(warren);
      samples.listen(
          warren,
          _ -> {
            if (!open.get()) {
              throw new IOException("the bank is closed");
            }
            charged.incrementAndGet();
          });

      assertThat(samples.sendAll(warren.template(), List.of(order))).isEqualTo(1);
      await()
          .atMost(60, SECONDS)
          .until(() -> warren.admin().parked(Queue.existing("billing")).list(1).size() == 1);
      open.set(true);
      assertThat(samples.replay(warren)).isEqualTo(1);
      samples.send(warren.template(), order).join();

      await().atMost(60, SECONDS).until(() -> charged.get() == 3);
      assertThat(samples.request(warren, order).cents()).isEqualTo(1999);
    }
  }
}
