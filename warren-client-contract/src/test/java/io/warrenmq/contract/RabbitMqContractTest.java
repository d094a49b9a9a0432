package io.warrenmq.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Connection;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.RabbitMq;
import io.warrenmq.peers.TestCertificates;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RabbitMqContractTest extends AmqpContract {
  private static RabbitMq rabbit;
  private static TestCertificates certificates;

  @BeforeAll
  static void start(@TempDir Path folder) {
    certificates = TestCertificates.create(folder, "dns:localhost");
    rabbit =
        RabbitMq.start(
            RabbitMq.options()
                .config("channel_max", 16)
                .advanced("dead_letter_worker_publisher_confirm_timeout", 500)
                .tls(certificates));
  }

  @AfterAll
  static void stop() {
    if (rabbit != null) {
      rabbit.close();
    }
  }

  @Override
  protected FaultyBroker broker() {
    return new FaultyBroker() {
      @Override
      public String uri() {
        return rabbit.uri().toString();
      }

      @Override
      public int port() {
        return rabbit.port();
      }

      @Override
      public void restart() {
        rabbit.restart();
      }

      @Override
      public void alarm(boolean raised) {
        rabbit.memoryAlarm(raised);
      }
    };
  }

  @Test
  void tlsWorksWithATrustedCertificateForTheHost() throws Exception {
    try (Warren warren =
            Warren.builder("amqps://localhost:" + rabbit.tlsPort())
                .tls(certificates.clientContext())
                .connect();
        Connection own = warren.template().connectionFactory().newConnection()) {
      Queue queue = Queue.temporary();
      warren.listener(String.class, queue).reply(text -> text + "!");

      assertThat(
              warren.template().convertSendAndReceive(queue.destination(), "secret", String.class))
          .isEqualTo("secret!");
      assertThat(own.getPort()).isEqualTo(rabbit.tlsPort());
    }
  }

  @Test
  void tlsRefusesAnotherHostsCertificateAndAnUntrustedOne() {
    assertThatThrownBy(() ->
            Warren.builder("amqps://127.0.0.1:" + rabbit.tlsPort())
                .tls(certificates.clientContext())
                .connect())
        .isInstanceOf(ConnectionException.class)
        .hasMessageContaining("No subject alternative names matching");
    assertThatThrownBy(() -> Warren.connect("amqps://localhost:" + rabbit.tlsPort()))
        .isInstanceOf(ConnectionException.class)
        .hasMessageContaining("certification path");
  }

  @Test
  void theBrokerGetsNoQueueArgumentOfWarrensAndFewChannels() {
    String host = "few-channels";
    rabbit.management().createVirtualHost(host);
    try (Warren warren = Warren.connect(rabbit.uri(host).toString())) {
      warren.listen(Queue.durable("plain"), String.class, _ -> {});
      Contract.inParallel(
          100, _ -> warren.template().convertAndSend(Destination.queue("plain"), "x"));

      // RabbitMQ adds the type itself.
      assertThat(rabbit.management().get("queues/" + host + "/plain"))
          .containsPattern("\"arguments\":\\{(\"x-queue-type\":\"classic\")?}");
      assertThat(
              rabbit
                  .ctl("-q", "--no-table-headers", "list_channels", "vhost")
                  .lines()
                  .filter(host::equals))
          .hasSize(3);
    }
  }
}
