package io.warrenmq.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void aMessageIsUntouchedByItsBuilderAndItsCopies() {
    Message.Builder builder = Message.builder(new byte[0]).header("a", 1);
    Message message = builder.build();

    builder.header("b", 2).type("changed");
    message.toBuilder().removeHeader("a").build();

    assertThat(message.headers()).isEqualTo(Map.of("a", 1));
    assertThat(message.type()).isNull();
  }

  @Test
  void destinationsParse() {
    assertThat(Destination.parse("orders:a:b")).isEqualTo(new Destination("orders", "a:b"));
    assertThat(Destination.parse("mail")).isEqualTo(Destination.queue("mail"));
  }

  @Test
  void limitsAreCountedInBytesAndNamed() {
    assertThat(Queue.durable("q".repeat(255)).name()).hasSize(255);
    assertThatThrownBy(() -> Queue.durable("ü".repeat(128)))
        .hasMessageContainingAll("queue name", "255 bytes");
    assertThatThrownBy(() -> Queue.durable("")).hasMessageContaining("empty");
    assertThatThrownBy(() -> SendOptions.defaults().delay(Duration.ofDays(366)))
        .hasMessageContainingAll("delay", "365 days");
    assertThatThrownBy(() ->
            new Queue("q", false, false, false, false, Map.of(), Declarable.Mode.CREATE_OR_MATCH))
        .hasMessageContaining("durable or exclusive");
  }

  @Test
  void theBackOffGrowsToItsLimit() {
    assertThat(
            IntStream.of(1, 2, 4, 7, 100_000)
                .mapToObj(RetryPolicy.defaults()::delayAfter)
                .map(Duration::toSeconds))
        .containsExactly(1L, 2L, 8L, 60L, 60L);
    assertThat(
            RetryPolicy.defaults()
                .backOff(Duration.ZERO, 2, Duration.ofSeconds(1))
                .delayAfter(100_000))
        .isZero();
  }

  @Test
  void aMissingTransportNamesItsDependency() {
    assertThatThrownBy(() -> Warren.connect("embedded:temp"))
        .hasMessageContaining("warren-embedded");
    assertThatThrownBy(() -> Warren.connect("user:s3cret@host"))
        .hasMessageContaining("amqp://")
        .hasMessageNotContaining("s3cret");
  }
}
