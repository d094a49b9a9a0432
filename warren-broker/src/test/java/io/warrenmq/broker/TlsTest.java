package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.warrenmq.peers.TestCertificates;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static TestCertificates ours;
  private static TestCertificates strangers;
  private static Tls tls;

  @BeforeAll
  static void makeCertificates(@TempDir Path folder) throws Exception {
    ours = TestCertificates.create(Files.createDirectory(folder.resolve("ours")));
    strangers = TestCertificates.create(Files.createDirectory(folder.resolve("strangers")));
    tls = Tls.of(ours.serverCertificate(), ours.serverKey());
  }

  private static SSLContext showing(TestCertificates identity) throws Exception {
    SslContextBuilder builder =
        SslContextBuilder.forClient()
            .trustManager(ours.authority().toFile())
            .keyManager(identity.serverCertificate().toFile(), identity.serverKey().toFile());
    return ((JdkSslContext) builder.build()).context();
  }

  /** Returns the size of a large message that went through and back. */
  private static int roundTrip(Broker broker, SSLContext context) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.useSslProtocol(context);
    factory.enableHostnameVerification();
    factory.setUri(broker.uri());
    factory.setAutomaticRecoveryEnabled(false);
    try (Connection connection = factory.newConnection()) {
      Channel channel = connection.createChannel();
      String queue = channel.queueDeclare().getQueue();
      channel.basicPublish("", queue, null, new byte[1_000_000]);
      return channel.basicGet(queue, true).getBody().length;
    }
  }

  @Test
  void speaksTlsFromPemFilesAndNothingElse() throws Exception {
    try (Broker broker = Broker.builder().tls(tls).start()) {
      assertThat(broker.uri()).hasScheme("amqps");
      assertThat(roundTrip(broker, ours.clientContext())).isEqualTo(1_000_000);
      URI plain = URI.create(broker.uri().toString().replace("amqps:", "amqp:"));
      assertThatException().isThrownBy(() -> new StockClient(plain).close());
    }
  }

  @Test
  void admitsOnlyClientsWithACertificateOfTheGivenAuthority() throws Exception {
    try (Broker broker =
        Broker.builder().tls(tls.requireClientCertificates(ours.authority())).start()) {
      assertThat(roundTrip(broker, showing(ours))).isEqualTo(1_000_000);
      assertThatException().isThrownBy(() -> roundTrip(broker, ours.clientContext()));
      assertThatException().isThrownBy(() -> roundTrip(broker, showing(strangers)));
    }
  }

  @Test
  void namesAFileThatHoldsNoKey() {
    assertThatExceptionOfType(BrokerException.class)
        .isThrownBy(
            () -> Broker.builder().tls(Tls.of(ours.serverCertificate(), ours.authority())).start())
        .withMessageContaining("private key")
        .withMessageContaining(ours.authority().toString());
  }
}
