package io.warrenmq.broker.store;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.warrenmq.broker.Mutations;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogFuzzerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0240f7ffffffffffffff6b012842",
        "024001e801584101800200012802010100022b0042",
        "024001e80158410180020001280201010002930042"
      })
  void whatJazzerFoundOpensOrIsNamedAsDamage(String input) {
    assertThatCode(() -> LogFuzzer.fuzzerTestOneInput(HexFormat.of().parseHex(input)))
        .doesNotThrowAnyException();
  }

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
