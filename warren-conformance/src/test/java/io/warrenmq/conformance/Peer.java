package io.warrenmq.conformance;

import com.rabbitmq.client.ConnectionFactory;
import java.nio.file.Path;
import java.util.UUID;

/** A running broker, and what a test does to it other than through AMQP. */
public interface Peer extends AutoCloseable {
  /** The two brokers that every test runs against. */
  enum Kind {
    WARREN,
    RABBITMQ;

    /** Returns the broker with default settings that all tests share. */
    public Peer shared() {
      return this == WARREN ? WarrenPeer.shared() : RabbitPeer.shared();
    }

    /** Starts a broker that may be disturbed, and that notices a late acknowledgement quickly. */
    Peer startOwn(Path data) {
      return this == WARREN ? new WarrenPeer(data) : RabbitPeer.startOwn();
    }
  }

  int port();

  /** Creates a virtual host in which guest may do everything. */
  void createVirtualHost(String name);

  void deleteVirtualHost(String name);

  void createUser(String name, String password);

  void deleteUser(String name);

  void permit(String virtualHost, String user, String configure, String write, String read);

  void blockPublishers(boolean blocked);

  void restart();

  @Override
  void close();

  /** Returns a factory for guest's connections to a new, empty virtual host. */
  default ConnectionFactory freshVirtualHost() {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setHost("127.0.0.1");
    factory.setPort(port());
    factory.setVirtualHost("/" + UUID.randomUUID().toString().substring(0, 8));
    factory.setAutomaticRecoveryEnabled(false);
    factory.setChannelRpcTimeout(30_000);
    createVirtualHost(factory.getVirtualHost());
    return factory;
  }
}
