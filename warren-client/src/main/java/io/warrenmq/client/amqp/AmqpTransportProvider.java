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
    return AmqpTransport.open(AmqpUri.parse(settings), settings);
  }
}
