package io.warrenmq.server;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.peers.RabbitMq;
import io.warrenmq.server.remote.Remote;
import io.warrenmq.server.remote.RemoteApi;

/** A virtual host of its own, on Warren or on RabbitMQ, with both its ports. */
record Site(int port, int httpPort, String host, Runnable disposal) implements AutoCloseable {
  enum Kind {
    WARREN,
    RABBITMQ;

    Site open() {
      if (this == RABBITMQ) {
        RabbitMq rabbit = RabbitMq.shared();
        String host = rabbit.freshVirtualHost().getPath().substring(1);
        return new Site(
            rabbit.port(),
            rabbit.managementPort(),
            host,
            () -> rabbit.management().deleteVirtualHost(host));
      }
      TestServer server = TestServer.start();
      server.broker().management().addVirtualHost("shop");
      server.broker().management().setPermissions("guest", "shop", ".*", ".*", ".*");
      return new Site(server.broker().port(), server.url().getPort(), "shop", server::close);
    }
  }

  String uri() {
    return "amqp://guest:guest@127.0.0.1:" + port + "/" + host;
  }

  String url() {
    return "http://127.0.0.1:" + httpPort;
  }

  RemoteApi api() {
    return new Remote(uri(), url()).api();
  }

  Connection connect() throws Exception {
    return connectAs("guest", "guest");
  }

  Connection connectAs(String user, String password) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(uri());
    factory.setUsername(user);
    factory.setPassword(password);
    factory.setAutomaticRecoveryEnabled(false);
    return factory.newConnection("test");
  }

  @Override
  public void close() {
    disposal.run();
  }
}
