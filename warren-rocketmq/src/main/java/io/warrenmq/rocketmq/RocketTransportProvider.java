package io.warrenmq.rocketmq;

import io.warrenmq.client.spi.Transport;
import io.warrenmq.client.spi.TransportProvider;
import io.warrenmq.client.spi.TransportSettings;
import java.util.Set;

/** Gives {@code rocketmq://} and {@code rocketmqs://}. Applications do not call it. */
public final class RocketTransportProvider implements TransportProvider {
  public RocketTransportProvider() {}

  @Override
  public Set<String> schemes() {
    return Set.of("rocketmq", "rocketmqs");
  }

  @Override
  public Transport open(TransportSettings settings) {
    return new RocketTransport(settings);
  }
}
