package io.warrenmq.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RabbitMqTest {
  @Test
  void aConfiguredNodeKeepsItsDataOverARestartAndLeavesNoProcess(@TempDir Path folder)
      throws Exception {
    TestCertificates certificates = TestCertificates.create(folder);
    try (RabbitMq node =
        RabbitMq.start(RabbitMq.options().config("channel_max", 7).tls(certificates))) {
      URI uri = node.freshVirtualHost();
      ConnectionFactory factory = new ConnectionFactory();
      factory.setUri(uri);
      try (Connection connection = factory.newConnection()) {
        assertThat(connection.getChannelMax()).isEqualTo(7);
        connection.createChannel().queueDeclare("kept", true, false, false, null);
      }

      node.restart();

      assertThat(node.ctl("list_vhosts")).contains(factory.getVirtualHost());
      factory.setPort(node.tlsPort());
      factory.useSslProtocol(certificates.clientContext());
      factory.enableHostnameVerification();
      try (Connection connection = factory.newConnection()) {
        assertThat(connection.createChannel().queueDeclarePassive("kept").getQueue())
            .isEqualTo("kept");
      }
    }
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }
}
