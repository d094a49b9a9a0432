package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warrenmq.broker.Definitions;
import io.warrenmq.peers.RabbitMq;
import io.warrenmq.server.remote.Remote;
import io.warrenmq.server.remote.RemoteApi;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionsTest {
  private static final String SHOP =
      """
      {"vhosts": [{"name": "NAME"}],
       "users": [{"name": "NAME", "password": "carrots", "tags": ["management"]}],
       "permissions": [{"user": "NAME", "vhost": "NAME", "configure": ".*", "write": ".*", "read": ".*"}],
       "policies": [{"vhost": "NAME", "name": "short", "pattern": "^mail$", "apply-to": "queues",
                     "priority": 1, "definition": {"max-length": 1}}],
       "exchanges": [{"vhost": "NAME", "name": "orders", "type": "topic", "durable": true,
                      "auto_delete": false, "internal": false, "arguments": {}}],
       "queues": [{"vhost": "NAME", "name": "mail", "durable": true, "auto_delete": false,
                   "arguments": {"x-message-ttl": 600000}},
                  {"vhost": "NAME", "name": "safe", "durable": true, "auto_delete": false,
                   "arguments": {"x-queue-type": "quorum"}}],
       "bindings": [{"vhost": "NAME", "source": "orders", "destination": "mail",
                     "destination_type": "queue", "routing_key": "order.*", "arguments": {}}]}
      """;

  @TempDir Path folder;
  @AutoClose private final TestServer server = TestServer.start();
  private final RemoteApi api = new Remote(server.amqpUri(), server.url().toString()).api();

  @Test
  void aServerStartsFromRabbitMqsExport() throws Exception {
    RabbitMq rabbit = RabbitMq.shared();
    rabbit.management().request("POST", "definitions", SHOP.replace("NAME", "from-rabbit"));
    Files.writeString(folder.resolve("export.json"), rabbit.management().get("definitions"));

    try (Program serve =
        Program.start(
            folder,
            Map.of(),
            "serve",
            "--port",
            "0",
            "--http-port",
            "0",
            "--definitions",
            "export.json")) {
      expectShop(URI.create(serve.address("amqp")).getPort(), "from-rabbit");
    }
  }

  @Test
  void rabbitMqLoadsOurExport() throws Exception {
    RabbitMq rabbit = RabbitMq.shared();
    load(SHOP.replace("NAME", "from-warren"));

    rabbit.management().request("POST", "definitions", Run.on(server, "", "export").succeeded());

    expectShop(rabbit.port(), "from-warren");
  }

  private static void expectShop(int port, String name) throws Exception {
    try (Connection connection = new Site(port, 0, name, () -> {}).connectAs(name, "carrots")) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("safe", true, false, false, Map.of("x-queue-type", "quorum"));
      channel.queueDeclare("mail", true, false, false, Map.of("x-message-ttl", 600_000));
      channel.confirmSelect();
      channel.basicPublish("orders", "order.created", null, new byte[] {1});
      channel.basicPublish("orders", "order.created", null, new byte[] {2});
      channel.waitForConfirmsOrDie();
      assertThat(channel.basicGet("mail", true).getBody()).containsExactly(2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"topic\" | \"x-delayed-message\" | x-delayed-message",
        "\"quorum\" | \"stream\" | stream",
        "max-length | federation-upstream | federation-upstream",
        "\"destination\": \"mail\" | \"destination\": \"gone\" | gone",
        "\"routing_key\" | \"routingkey\" | routingkey",
        "600000 | -1 | x-message-ttl",
        "\"vhosts\" | \"parameters\": [{\"component\": \"shovel\", \"name\": \"s\"}], \"vhosts\" | shovel",
        "\"bindings\" | ,\"bindings\" | line"
      })
  void whatCannotBeHonouredIsNamedAndNothingChanges(String good, String bad, String named) {
    Definitions before = server.broker().management().definitions();

    assertThatThrownBy(() -> load(SHOP.replace(good, bad))).hasMessageContaining(named);

    assertThat(server.broker().management().definitions()).isEqualTo(before);
  }

  @Test
  void aFileSavedOnWindowsLoadsTwiceWithOneResult() throws Exception {
    Path file =
        Files.writeString(folder.resolve("shop.json"), "\uFEFF" + SHOP.replace("\n", "\r\n"));
    Run.on(server, "", "import", file.toString()).succeeded();
    Run.on(server, "", "import", file.toString()).succeeded();

    expectShop(server.broker().port(), "NAME");
    assertThat(server.broker().management().definitions().bindings()).hasSize(1);
  }

  private void load(String json) throws Exception {
    api.send("POST", "definitions", json.getBytes(UTF_8));
  }
}
