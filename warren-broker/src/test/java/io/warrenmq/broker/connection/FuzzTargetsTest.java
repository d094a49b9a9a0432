package io.warrenmq.broker.connection;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.warrenmq.broker.protocol.FieldTableFuzzer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fuzz targets on seeded mutations. Each target checks its own properties. */
class FuzzTargetsTest {
  private final Random random = new Random(1);

  private byte[] mutated(byte[] seed) {
    byte[] bytes = seed.clone();
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      int at = random.nextInt(bytes.length);
      bytes[at] =
          (byte)
              (random.nextBoolean() ? random.nextInt(256) : bytes[at] ^ (1 << random.nextInt(8)));
    }
    return bytes;
  }

  @Test
  void aConnectionTakesMutatedConversations() {
    List<byte[]> seeds = FuzzSeeds.conversations();
    for (int i = 0; i < 1000; i++) {
      byte[] input = mutated(seeds.get(i % seeds.size()));

      assertThatCode(() -> WireFuzzer.fuzzerTestOneInput(input))
          .as(HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }

  @Test
  void propertiesThatAreLetInCanBeParsedAndWrittenAgain() {
    for (int i = 0; i < 10_000; i++) {
      byte[] input = mutated(FuzzSeeds.PROPERTIES);

      assertThatCode(() -> FieldTableFuzzer.fuzzerTestOneInput(input))
          .as(HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }
}
