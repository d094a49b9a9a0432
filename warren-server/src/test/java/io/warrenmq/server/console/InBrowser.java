package io.warrenmq.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.server.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Gives each test a fresh broker and the browser. A test fails if the browser logs a script error,
 * a missing file or a violation of the content security policy.
 */
abstract class InBrowser {
  private Chromium chromium;
  TestServer server;
  Management management;
  Connection connection;
  Channel channel;
  Page page;

  @RegisterExtension
  final BeforeEachCallback sharedBrowser =
      context ->
          chromium =
              context
                  .getRoot()
                  .getStore(ExtensionContext.Namespace.GLOBAL)
                  .computeIfAbsent(Chromium.class, _ -> Chromium.start(), Chromium.class);

  @BeforeEach
  void startBroker() throws Exception {
    server = TestServer.start();
    management = server.broker().management();
    connection = connect("checkout");
    channel = connection.createChannel();
    channel.confirmSelect();
    page = new Page(chromium.driver(), server.url());
    page.resize(1280, 900);
    page.prefer("light");
  }

  @AfterEach
  void expectNoComplaints() {
    if (page == null) {
      return;
    }
    try {
      // A later broker may get the same port, and so the same storage.
      page.script("sessionStorage.clear(); localStorage.clear()");
      page.driver().get("about:blank");
      assertThat(page.complaints()).isEmpty();
    } finally {
      connection.abort();
      server.close();
    }
  }

  Connection connect(String name) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setHost("127.0.0.1");
    factory.setPort(server.broker().port());
    factory.setAutomaticRecoveryEnabled(false);
    return factory.newConnection(name);
  }

  void declare(String queue) throws IOException {
    declare(queue, Map.of());
  }

  void declare(String queue, Map<String, Object> arguments) throws IOException {
    channel.queueDeclare(queue, true, false, false, arguments);
  }

  void send(String queue, String... bodies) throws Exception {
    for (String body : bodies) {
      channel.basicPublish("", queue, new BasicProperties(), body.getBytes(UTF_8));
    }
    channel.waitForConfirmsOrDie();
  }

  List<String> bodiesIn(String queue) {
    return management.virtualHost("/").messages().browse(queue, 100).stream()
        .map(QueuedMessage::text)
        .toList();
  }
}
