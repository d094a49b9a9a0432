package io.warrenmq.spring;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.observation.ObservationRegistry;
import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.Warren;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** Chooses the broker and connects to it. */
final class Connector {
  private static final Logger LOG = LoggerFactory.getLogger(WarrenAutoConfiguration.class);
  private static final String EMBEDDED = "embedded:";
  private static final String EMBEDDED_PROVIDER = "io.warrenmq.embedded.EmbeddedTransportProvider";

  private Connector() {}

  static Warren connect(
      WarrenProperties properties, MessageConverter converter, ApplicationContext context) {
    String uri = uri(properties, context);
    Warren.Builder builder =
        Warren.builder(uri)
            .name(
                requireNonNullElse(
                    properties.name(),
                    context.getEnvironment().getProperty("spring.application.name", "warren")))
            .timeout(properties.timeout())
            .closeTimeout(properties.closeTimeout())
            .heartbeat(properties.heartbeat())
            .maxInFlight(properties.maxSendsInFlight(), properties.maxBytesInFlight().toBytes())
            .converter(converter);
    context.getBeanProvider(ObservationRegistry.class).ifAvailable(builder::observations);
    String username = properties.username();
    String password = properties.password();
    if (username != null && password != null) {
      builder.credentials(username, password);
    } else if (username != null || password != null) {
      throw new IllegalStateException("Set both warren.username and warren.password, or neither");
    }
    String bundle = properties.sslBundle();
    if (bundle != null && !bundle.isEmpty()) {
      builder.tls(tls(bundle, context));
    }
    Warren warren = builder.connect();
    if (uri.startsWith(EMBEDDED)) {
      String place = uri.substring(EMBEDDED.length());
      LOG.info(
          "Warren's embedded broker keeps its data in {}",
          place.equals("temp")
              ? "a temporary directory, which is deleted at shutdown"
              : Path.of(place).toAbsolutePath().normalize());
    }
    return warren;
  }

  private static SSLContext tls(String name, ApplicationContext context) {
    SslBundle bundle = context.getBean(SslBundles.class).getBundle(name);
    // An SSLContext does not carry them, so they would be dropped in silence.
    if (bundle.getOptions().isSpecified()) {
      throw new IllegalStateException(
          "Warren cannot apply the ciphers or protocols of the SSL bundle '"
              + name
              + "'. Give warren.ssl-bundle a bundle without options");
    }
    return bundle.createSslContext();
  }

  private static String uri(WarrenProperties properties, ApplicationContext context) {
    String uri = properties.uri();
    if (uri == null && ClassUtils.isPresent(EMBEDDED_PROVIDER, context.getClassLoader())) {
      return EMBEDDED + "./warren-data";
    }
    // An empty value is a deployment that lost its setting, which must not get a private broker.
    if (uri == null || uri.isBlank()) {
      throw new IllegalStateException(
          "Warren has no broker. Set warren.uri, as in amqp://user:password@host:5672 or rocketmq://host:9876, or leave it out and add the dependency io.warrenmq:warren-embedded");
    }
    return uri.strip();
  }
}
