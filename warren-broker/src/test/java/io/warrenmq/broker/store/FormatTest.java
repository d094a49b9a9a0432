package io.warrenmq.broker.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.MessageManagement;
import io.warrenmq.broker.QueuedMessage;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a release has stored opens whole in every later one. Never change a directory of these. */
class FormatTest {
  @TempDir Path data;

  @BeforeEach
  void copyFormatOne() throws Exception {
    try (Stream<Path> files = Files.list(Path.of(getClass().getResource("/format-1").toURI()))) {
      for (Path file : files.toList()) {
        Files.copy(file, data.resolve(file.getFileName()));
      }
    }
  }

  @Test
  void theSampleHoldsEveryKindOfRecord() throws IOException {
    try (LocalDisk disk = LocalDisk.open(data)) {
      assertThat(LoggedOps.on(disk))
          .containsExactlyElementsOf(
              IntStream.rangeClosed(Ops.ENQUEUE, Ops.RETURNED).boxed().toList());
      assertThat(disk.list()).anyMatch(name -> name.endsWith(".index"));
    }
  }

  @Test
  void messagesAreThereInOrderWithWhatWasKnownOfThem() {
    try (Broker broker = Broker.start(data)) {
      Management management = broker.management();
      assertThat(numbers(management, "plain")).containsExactly(1, 11);
      assertThat(numbers(management, "urgent")).containsExactly(2, 12, 1, 11);
      assertThat(numbers(management, "dead")).containsExactly(3, 4);
      assertThat(numbers(management, "quorum")).containsExactly(13, 14);

      QueuedMessage first = management.virtualHost("/").messages().browse("plain", 1).getFirst();
      assertThat(List.of(first.exchange(), first.routingKey(), first.redelivered()))
          .containsExactly("orders", "order.created", false);
      assertThat(management.virtualHost("/").messages().browse("dead", 1).getFirst().headers())
          .containsEntry("x-first-death-reason", "rejected");
      QueuedMessage returned =
          management
              .virtualHost("/")
              .messages()
              .take("quorum", 1, MessageManagement.Settlement.ACKNOWLEDGE)
              .getFirst();
      assertThat(returned.redelivered()).isTrue();
      assertThat(returned.headers()).containsEntry("x-delivery-count", 1L);
    }
  }

  @Test
  void definitionsAreThere() {
    try (Broker broker = Broker.start(data)) {
      Definitions all = broker.management().definitions();
      assertThat(all.virtualHosts()).containsExactly("/", "/shop");
      assertThat(
              broker
                  .management()
                  .authenticate("clerk", "secret", new InetSocketAddress(0))
                  .orElseThrow()
                  .tags())
          .containsExactly("management");
      assertThat(all.permissions())
          .contains(new Definitions.Permission("clerk", "/shop", "^a", "^b", "^c"));
      assertThat(all.policies())
          .containsExactly(
              new Definitions.Policy(
                  "/", "cap", "^plain$", "queues", 3, Map.of("max-length", 1000L)));
      assertThat(all.exchanges())
          .containsExactly(
              new Definitions.Exchange(
                  "/",
                  "orders",
                  "topic",
                  true,
                  false,
                  false,
                  Map.of("alternate-exchange", "amq.direct")));
      assertThat(all.queues())
          .extracting(Definitions.Queue::name)
          .containsExactly("dead", "plain", "quorum", "urgent");
      assertThat(all.queues().get(3).arguments()).containsEntry("x-max-priority", 5L);
      assertThat(all.bindings())
          .containsExactlyInAnyOrder(
              new Definitions.Binding("/", "orders", "amq.fanout", true, "order.*", Map.of()),
              new Definitions.Binding("/", "amq.fanout", "plain", false, "", Map.of()),
              new Definitions.Binding("/", "amq.fanout", "urgent", false, "", Map.of()));
    }
  }

  @Test
  void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
    Path checkpoint = data.resolve(FileNames.CHECKPOINT);
    byte[] bytes = Files.readAllBytes(checkpoint);
    ByteBuffer header = ByteBuffer.wrap(bytes).putInt(Long.BYTES, FileHeader.FORMAT_VERSION + 1);
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, FileHeader.BYTES - Integer.BYTES);
    header.putInt(FileHeader.BYTES - Integer.BYTES, (int) crc.getValue());
    Files.write(checkpoint, bytes);

    assertThatThrownBy(() -> Broker.start(data)).hasMessageContaining("has format version 2");
    assertThatThrownBy(() -> Broker.repair(data)).hasMessageContaining("has format version 2");
    assertThat(checkpoint).hasBinaryContent(bytes);
  }

  private static List<Integer> numbers(Management management, String queue) {
    return management.virtualHost("/").messages().browse(queue, 100).stream()
        .map(it -> Numbered.numberOf(it.body()))
        .toList();
  }
}
