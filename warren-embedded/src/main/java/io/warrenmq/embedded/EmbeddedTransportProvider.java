package io.warrenmq.embedded;

import io.warrenmq.broker.Broker;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.spi.Transport;
import io.warrenmq.client.spi.TransportProvider;
import io.warrenmq.client.spi.TransportSettings;
import java.nio.file.Path;
import java.util.Set;

/**
 * Opens {@code embedded:DIRECTORY} and {@code embedded:temp}: starts a broker that lives as long as
 * the client.
 */
public final class EmbeddedTransportProvider implements TransportProvider {
  private static final String SCHEME = "embedded";

  @Override
  public Set<String> schemes() {
    return Set.of(SCHEME);
  }

  @Override
  public Transport open(TransportSettings settings) {
    String place = settings.uri().substring(SCHEME.length() + 1);
    // Read as a path, embedded://data would quietly mean a directory at the root.
    if (place.isBlank() || place.startsWith("//")) {
      throw new IllegalArgumentException(
          "An embedded URI is embedded:DIRECTORY, as in embedded:./data, or embedded:temp");
    }
    if (settings.username() != null || settings.tls() != null) {
      throw new IllegalArgumentException(
          "An embedded broker makes its own login and uses no TLS, so it takes neither credentials nor TLS settings");
    }
    Broker broker = start(place);
    try {
      return new EmbeddedTransport(
          broker, TransportProvider.connect(settings.withUri(broker.uri().toString())));
    } catch (RuntimeException e) {
      broker.close();
      throw e;
    }
  }

  private static Broker start(String place) {
    try {
      return place.equals("temp") ? Broker.builder().start() : Broker.start(Path.of(place));
    } catch (RuntimeException e) {
      throw new ConnectionException(
          "Cannot start the embedded broker in " + place + ": " + e.getMessage(), e);
    }
  }
}
