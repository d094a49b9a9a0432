package io.warrenmq.client.spi;

import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** Opens transports for some URI schemes. Found with {@link java.util.ServiceLoader}. */
public interface TransportProvider {
  /** The schemes, in lower case and without the colon. */
  Set<String> schemes();

  /**
   * Connects, and returns once the broker is usable.
   *
   * @throws io.warrenmq.client.ConnectionException if it is not
   * @throws IllegalArgumentException if the URI is malformed; no message may repeat a password
   */
  Transport open(TransportSettings settings);

  /** Opens a transport with the provider for the scheme of the URI. */
  static Transport connect(TransportSettings settings) {
    String scheme = settings.scheme();
    Set<String> known = new TreeSet<>();
    for (TransportProvider provider :
        ServiceLoader.load(TransportProvider.class, TransportProvider.class.getClassLoader())) {
      if (provider.schemes().contains(scheme)) {
        return provider.open(settings);
      }
      known.addAll(provider.schemes());
    }
    throw new IllegalArgumentException(
        switch (scheme) {
          case "embedded", "rocketmq" ->
              "The scheme '" + scheme + ":' needs the dependency io.warrenmq:warren-" + scheme;
          default ->
              "The broker's URI must start with one of the schemes "
                  + known
                  + ", as in amqp://localhost";
        });
  }
}
