package io.warrenmq.client.amqp;

import io.warrenmq.client.spi.Transport;
import io.warrenmq.client.spi.TransportProvider;
import io.warrenmq.client.spi.TransportSettings;
import java.util.Set;

/** Opens {@code amqp://} and {@code amqps://}. */
public final class AmqpTransportProvider implements TransportProvider {
  @Override
  public Set<String> schemes() {
    return Set.of("amqp", "amqps");
  }

  @Override
  public Transport open(TransportSettings settings) {
    try {
      return AmqpTransport.open(AmqpUri.parse(settings), settings);
    } catch (NoSuchMethodError tooOld) {
      throw new IllegalStateException(
          "Warren needs com.rabbitmq:amqp-client 5.39.0 or later. On Spring Boot 3, set the build property rabbit-amqp-client.version to that",
          tooOld);
    }
  }
}
