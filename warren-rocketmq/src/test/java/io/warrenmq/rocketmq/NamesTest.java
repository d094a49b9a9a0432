package io.warrenmq.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.client.Warren;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  @Test
  void whatRocketMqAllowsIsUnchanged() {
    for (String name : List.of("orders", "Order_1-a|b", "%DLQ%ABC", "%RETRY%group", "a%41")) {
      assertThat(Names.topic(name)).isEqualTo(name);
    }
    assertThat(Names.topic("order.created")).isEqualTo("order%2Ecreated");
  }

  @Test
  void everyNameComesBackAsItself() {
    Random random = new Random(1);
    List<String> pieces =
        List.of("a", ".", "%", "2E", "25", "%2E", "ü", " ", "+", "🐇", "%C3", "|");
    for (int i = 0; i < 20_000; i++) {
      String name =
          random
              .ints(1 + random.nextInt(5), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      assertThat(Names.topic(name)).matches("[%|\\w-]+");
      assertThat(Names.destination(Names.topic(name), "").exchange()).isEqualTo(name);
    }
  }

  @Test
  void aNameThatIsTooLongIsRefused() {
    assertThatThrownBy(() -> Names.group(".".repeat(41))).hasMessageContaining("120 characters");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rocketmq://",
        "rocketmq:",
        "rocketmq://key:secret@",
        "rocketmq://key:secret@host?x=1",
        "rocketmq://key:secret%@host"
      })
  void anEmptyOrMalformedAddressIsRefusedWithoutItsSecret(String uri) {
    assertThatThrownBy(() -> Warren.connect(uri))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret%")
        .hasMessageNotContaining("secret@");
  }
}
