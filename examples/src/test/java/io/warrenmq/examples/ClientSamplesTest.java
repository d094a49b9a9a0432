package io.warrenmq.examples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
          received -> {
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

  @Test
  void theManualQuotesThem() throws IOException {
    String source =
        withoutSpace(
            Files.readString(Path.of("src/main/java/io/warrenmq/examples/ClientSamples.java")));
    for (String page : List.of("client.md", "sending.md", "listening.md")) {
      Stream<String> quoted =
          Pattern.compile("(?s)```java(.*?)```")
              .matcher(Files.readString(Path.of("../docs", page)))
              .results()
              .map(block -> withoutSpace(block.group(1)));
      assertThat(quoted).isNotEmpty().allSatisfy(sample -> assertThat(source).contains(sample));
    }
  }

  private static String withoutSpace(String text) {
    return text.replaceAll("\\s", "");
  }
}
