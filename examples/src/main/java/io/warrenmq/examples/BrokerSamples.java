package io.warrenmq.examples;

import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.broker.Broker;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.Tls;
import java.nio.file.Path;

/** The samples in the broker's manual. */
final class BrokerSamples {
  private BrokerSamples() {}

  static void embed(ConnectionFactory factory, Runnable program) throws Exception {
    try (Broker broker = Broker.start(Path.of("data"))) {
      factory.setUri(broker.uri());
      program.run();
    }
  }

  static Broker choose(Path folder, int port) {
    Broker broker =
        Broker.builder()
            .dataDirectory(folder.resolve("data"))
            .port(port)
            .tls(Tls.of(folder.resolve("server.pem"), folder.resolve("server.key")))
            .memoryBudget(64 << 20)
            .start();
    return broker;
  }

  static void admit(Broker broker, String password) {
    Management management = broker.management();
    management.addVirtualHost("shop");
    management.putUser("billing", password);
    management.setPermissions("billing", "shop", "^billing", "^(billing|orders)", ".*");
  }
}
