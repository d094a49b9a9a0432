package io.warrenmq.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
  private static final List<String> BODIES = List.of("first-body", "second-body", "third-body");

  @TempDir Path folder;

  @Test
  void aSecondBrokerIsRefusedInThisProcessAndInAnother() throws IOException {
    try (Broker first = Broker.start(folder.resolve("own"))) {
      assertThatThrownBy(() -> Broker.start(first.dataDirectory()))
          .hasMessageContaining("another broker");
    }
    try (SmallHeapBroker other = new SmallHeapBroker(folder)) {
      assertThat(other.uri).isNotNull();
      assertThatThrownBy(() -> Broker.start(folder.resolve("data")))
          .hasMessageContaining("another broker");
      assertThatThrownBy(() -> Broker.repair(folder.resolve("data")))
          .hasMessageContaining("another broker");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadIt() throws IOException {
    try (Broker broker = Broker.start(folder.resolve("new"))) {
      assertThat(Files.getPosixFilePermissions(broker.dataDirectory()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Test
  void aTornTailIsCutOff() throws IOException {
    Path log = fill();
    // As if the power had failed in the middle of the last message, before any later file was made.
    for (Path later : segments().stream().filter(file -> file.compareTo(log) > 0).toList()) {
      Files.delete(later);
    }
    Files.write(log, Arrays.copyOf(Files.readAllBytes(log), offsetOf("third-body", log) + 3));

    assertThat(bodies()).containsExactly("first-body", "second-body");
  }

  @Test
  void damageStopsTheStartAndRepairSavesTheRest() throws IOException {
    Path log = fill();
    byte[] damaged = Files.readAllBytes(log);
    damaged[offsetOf("second-body", log)] ^= 1;
    Files.write(log, damaged);
    List<Path> segments = segments();

    assertThatThrownBy(() -> Broker.start(folder))
        .hasMessageContainingAll(log.getFileName() + " is damaged at offset", "warren repair");
    assertThat(segments()).isEqualTo(segments);
    assertThat(log).hasBinaryContent(damaged);

    RepairReport report = Broker.repair(folder);
    assertThat(report.original().orElseThrow().resolve(log.getFileName()))
        .hasBinaryContent(damaged);
    assertThat(List.of(report.savedMessages(), report.lostMessages())).containsExactly(2L, 1L);
    assertThat(report.findings()).contains("queue 'q' in vhost '/' lost 1 message");
    assertThat(bodies()).containsExactly("first-body", "third-body");
  }

  @Test
  void repairLeavesASoundDirectoryAlone() throws IOException {
    fill();
    List<Path> segments = segments();
    assertThat(Broker.repair(folder).original()).isEmpty();
    assertThat(segments()).isEqualTo(segments);
  }

  /** Returns the segment with the messages, each of which has a block of its own. */
  private Path fill() throws IOException {
    try (Broker broker = Broker.start(folder)) {
      VirtualHostManagement host = broker.management().virtualHost("/");
      host.declare(new Definitions.Queue("/", "q", true, false, Map.of()));
      for (String body : BODIES) {
        host.messages().publish("", "q", Map.of("delivery_mode", 2), body.getBytes(UTF_8));
      }
    }
    return segments().getFirst();
  }

  private List<Path> segments() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".log")).sorted().toList();
    }
  }

  private static int offsetOf(String text, Path file) throws IOException {
    return Files.readString(file, StandardCharsets.ISO_8859_1).indexOf(text);
  }

  private List<String> bodies() {
    try (Broker broker = Broker.start(folder)) {
      return broker.management().virtualHost("/").messages().browse("q", 10).stream()
          .map(QueuedMessage::text)
          .toList();
    }
  }
}
