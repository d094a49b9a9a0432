package io.warrenmq.broker;

import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The PEM files with which a broker speaks TLS.
 *
 * @param certificateChain the broker's certificate first
 * @param privateKey in PKCS #8, not encrypted
 * @param clientAuthorities if given, a client must show a certificate that one of these has signed
 */
public record Tls(Path certificateChain, Path privateKey, @Nullable Path clientAuthorities) {
  /** TLS that asks no certificate of clients. */
  public static Tls of(Path certificateChain, Path privateKey) {
    return new Tls(certificateChain, privateKey, null);
  }

  /** The same, but a client must show a certificate that one of these authorities has signed. */
  public Tls requireClientCertificates(Path authorities) {
    return new Tls(certificateChain, privateKey, authorities);
  }

  SslContext load() throws IOException {
    try {
      SslContextBuilder builder =
          SslContextBuilder.forServer(certificateChain.toFile(), privateKey.toFile());
      if (clientAuthorities != null) {
        builder.trustManager(clientAuthorities.toFile()).clientAuth(ClientAuth.REQUIRE);
      }
      return builder.build();
    } catch (IllegalArgumentException unusable) {
      throw new IOException("cannot set up TLS: " + unusable.getMessage(), unusable);
    }
  }
}
