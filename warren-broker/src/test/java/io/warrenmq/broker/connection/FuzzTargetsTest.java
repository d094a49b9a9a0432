package io.warrenmq.broker.connection;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.warrenmq.broker.Mutations;
import io.warrenmq.broker.protocol.FieldTableFuzzer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fuzz targets on seeded mutations. Each target checks its own properties. */
class FuzzTargetsTest {
  private final Random random = new Random(1);

  @Test
  void aConnectionTakesMutatedConversations() {
    List<byte[]> seeds = FuzzSeeds.conversations();
    for (int i = 0; i < 1000; i++) {
      byte[] input = Mutations.of(seeds.get(i % seeds.size()), random);

      assertThatCode(() -> WireFuzzer.fuzzerTestOneInput(input))
          .as(HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }

  @Test
  void propertiesThatAreLetInCanBeParsedAndWrittenAgain() {
    for (int i = 0; i < 10_000; i++) {
      byte[] input = Mutations.of(FuzzSeeds.PROPERTIES, random);

      assertThatCode(() -> FieldTableFuzzer.fuzzerTestOneInput(input))
          .as(HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }
}
