package io.warrenmq.client.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.client.spi.TransportSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AmqpUriTest {
  @Test
  void readsSeveralAddressesALoginAndAVirtualHost() {
    AmqpUri uri = parse("AMQP://us%20er:p+a:s/s@rabbit_1:5000,[::1],b.example/a%2Fb?heartbeat=7");

    assertThat(uri.addresses)
        .containsExactly(
            new Address("rabbit_1", 5000),
            new Address("::1", 5672),
            new Address("b.example", 5672));
    assertThat(uri.newFactory())
        .extracting(
            ConnectionFactory::getUsername,
            ConnectionFactory::getPassword,
            ConnectionFactory::getVirtualHost,
            ConnectionFactory::getRequestedHeartbeat)
        .containsExactly("us er", "p+a:s/s", "a/b", 7);
  }

  @Test
  void aTrailingSlashIsTheDefaultVirtualHostAndTlsHasItsOwnPort() {
    assertThat(parse("amqp://host/").newFactory().getVirtualHost()).isEqualTo("/");
    assertThat(parse("amqps://host").addresses).containsExactly(new Address("host", 5671));
  }

  @Test
  void aMalformedUriIsRefusedWithoutItsPassword() {
    for (String uri :
        List.of(
            "amqp://u:s3cret@",
            "amqp://u:s3cret",
            "amqp://u:s3cret@host:99999",
            "amqp://u:s3cret%zz@host",
            "amqp://u:s3cret@a,,b",
            "amqp://u:s3cret@host/a/b",
            "amqp://u:s3cret@host?verify=none")) {
      assertThatThrownBy(() -> parse(uri))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageNotContaining("s3cret")
          .hasNoCause();
    }
  }

  private static AmqpUri parse(String uri) {
    return AmqpUri.parse(
        new TransportSettings(
            uri, "test", null, null, null, Duration.ofSeconds(1), Duration.ofSeconds(1), () -> {}));
  }
}
