package io.warrenmq.broker.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.routing.Rebuild;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Damages a store in seeded places. It is either unharmed, or refused and then repaired. */
class AnyDamageTest {
  private final SplittableRandom random = new SplittableRandom(1);
  private SimulatedDisk sound;
  private Set<Integer> all;

  @BeforeEach
  void writeSample() throws IOException {
    sound = SampleStore.write();
    sound.delete(FileNames.RESERVE);
    all = numbersOn(sound.copy());
  }

  @Test
  void threadsSideBySideFindDamageToAnyFileOfADeepLog() throws IOException {
    SimulatedDisk deep = SampleStore.writeDeepQueue();
    List<String> files =
        deep.list().stream()
            .filter(name -> name.endsWith(".index"))
            .flatMap(index -> Stream.of(index, FileNames.segment(FileNames.number(index))))
            .toList();
    assertThat(files).hasSizeGreaterThan(12);
    for (String name : files) {
      byte[] bytes = deep.content(name);
      bytes[FileHeader.BYTES] ^= 1;
      SimulatedDisk disk = deep.copy();
      disk.put(name, bytes);
      Ledger ledger = new Ledger(disk);
      ByteBuffer window = ByteBuffer.allocate(512);
      Checkpoint.read(disk, FileNames.CHECKPOINT, ledger, window);

      try (SegmentCheck check = new SegmentCheck(disk, ledger, 3, window.capacity())) {
        assertThatThrownBy(() -> check.finish(window))
            .isInstanceOf(DamageException.class)
            .hasMessageContaining(name);
      }
      assertThat(disk.openFiles()).isZero();
    }
  }

  @Test
  void aFlippedBitCostsAtMostTheMessageThatItIsIn() throws IOException {
    int refused = 0;
    for (String name : sound.list()) {
      for (int at = 0; at < sound.content(name).length; at += 1 + random.nextInt(6)) {
        byte[] bytes = sound.content(name);
        bytes[at] ^= (byte) (1 << random.nextInt(8));
        SimulatedDisk disk = sound.copy();
        disk.put(name, bytes);
        Set<Integer> missing = missingAfterRepair(disk, name);
        if (missing != null) {
          refused++;
          assertThat(missing).as("byte %d of %s", at, name).hasSizeLessThanOrEqualTo(1);
        }
      }
    }
    assertThat(refused).isGreaterThan(500);
  }

  @Test
  void aFileThatIsCutShortOrOverwrittenIsRepairedWithItsLossReported() throws IOException {
    int refused = 0;
    for (int round = 0; round < 300; round++) {
      String name = sound.list().get(random.nextInt(sound.list().size()));
      byte[] bytes = sound.content(name);
      int from = random.nextInt(bytes.length);
      if (random.nextBoolean()) {
        bytes = Arrays.copyOf(bytes, from);
      } else {
        Arrays.fill(bytes, from, Math.min(bytes.length, from + 512), (byte) 0);
      }
      SimulatedDisk disk = sound.copy();
      disk.put(name, bytes);
      refused += missingAfterRepair(disk, name) == null ? 0 : 1;
    }
    assertThat(refused).isGreaterThan(200);
  }

  /** Null if the damage did no harm. */
  private Set<Integer> missingAfterRepair(SimulatedDisk disk, String damaged) throws IOException {
    Map<String, ByteBuffer> before = disk.contents();
    try {
      assertThat(numbersOn(disk)).as("after harmless damage to %s", damaged).isEqualTo(all);
      return null;
    } catch (DamageException refusal) {
      assertThat(refusal).hasMessageContaining(damaged + " is damaged at offset");
    }
    SimulatedDisk repaired = new SimulatedDisk();
    Rebuild.Result result = Rebuild.run(disk, repaired, SampleStore.SETTINGS);
    assertThat(disk.contents()).isEqualTo(before);
    assertThat(result.findings()).anyMatch(line -> line.startsWith(damaged));

    Set<Integer> missing = new TreeSet<>(all);
    missing.removeAll(numbersOn(repaired));
    if (!missing.isEmpty()) {
      assertThat(result.findings()).anyMatch(line -> line.contains(" lost "));
    }
    return missing;
  }

  private static Set<Integer> numbersOn(SimulatedDisk disk) throws IOException {
    SteppedBroker broker = new SteppedBroker(disk, SampleStore.SETTINGS, SampleStore.MEMORY);
    Set<Integer> numbers = new TreeSet<>();
    for (Queue queue : broker.host.queues()) {
      broker.drain(queue).forEach(message -> numbers.add(Numbered.numberOf(message)));
    }
    return numbers;
  }
}
