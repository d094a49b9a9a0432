package io.warrenmq.broker.store;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.warrenmq.broker.Mutations;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LogFuzzerTest {
  @Test
  void mutatedRecordsOpenOrAreNamedAsDamage() {
    Random random = new Random(1);
    List<byte[]> seeds = LogFuzzer.seeds();
    for (int i = 0; i < 4000; i++) {
      byte[] input = Mutations.of(seeds.get(i % seeds.size()), random);
      assertThatCode(() -> LogFuzzer.fuzzerTestOneInput(input))
          .as(HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }
}
