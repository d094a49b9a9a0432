package io.warrenmq.client.spi;

import java.time.Duration;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * What a transport is opened with.
 *
 * @param uri as the user gave it, so it may hold a password
 * @param name what the broker shows for this client
 * @param username replaces the one in the URI
 * @param tls null for the JVM's default trust, where the URI asks for TLS
 * @param timeout bounds each blocking call
 * @param restore declares the client's topology again. A transport calls it after each reconnect,
 *     on a thread that may block, before it resumes sending.
 */
public record TransportSettings(
    String uri,
    String name,
    @Nullable String username,
    @Nullable String password,
    @Nullable SSLContext tls,
    Duration timeout,
    Duration heartbeat,
    Runnable restore) {

  /** The URI's scheme in lower case, or the empty string. */
  public String scheme() {
    return uri.substring(0, Math.max(0, uri.indexOf(':'))).toLowerCase(Locale.ROOT);
  }

  /** The same settings for another URI. */
  public TransportSettings withUri(String other) {
    return new TransportSettings(other, name, username, password, tls, timeout, heartbeat, restore);
  }

  @Override
  public String toString() {
    return "TransportSettings[" + name + "]";
  }
}
