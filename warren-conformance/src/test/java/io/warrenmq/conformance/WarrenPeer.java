package io.warrenmq.conformance;

import io.warrenmq.broker.Broker;
import io.warrenmq.peers.Ports;
import java.nio.file.Path;

final class WarrenPeer implements Peer {
  private static Peer shared;

  private final Path data;
  private Broker broker;

  /** With a null directory, the broker makes a temporary one and cannot be restarted. */
  WarrenPeer(Path data) {
    this.data = data;
    broker = start(Ports.free());
  }

  static synchronized Peer shared() {
    if (shared == null) {
      shared = new WarrenPeer(null);
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  private Broker start(int port) {
    var builder = Broker.builder().guestUser(true).port(port);
    return (data == null ? builder : builder.dataDirectory(data)).start();
  }

  @Override
  public int port() {
    return broker.port();
  }

  @Override
  public void createVirtualHost(String name) {
    broker.management().addVirtualHost(name);
    permit(name, "guest", ".*", ".*", ".*");
  }

  @Override
  public void deleteVirtualHost(String name) {
    broker.management().deleteVirtualHost(name);
  }

  @Override
  public void createUser(String name, String password) {
    broker.management().putUser(name, password);
  }

  @Override
  public void deleteUser(String name) {
    broker.management().deleteUser(name);
  }

  @Override
  public void permit(String virtualHost, String user, String configure, String write, String read) {
    broker.management().setPermissions(user, virtualHost, configure, write, read);
  }

  @Override
  public void blockPublishers(boolean blocked) {
    if (blocked) {
      broker.management().blockPublishers("low on memory");
    } else {
      broker.management().unblockPublishers();
    }
  }

  @Override
  public void restart() {
    int port = port();
    broker.close();
    broker = start(port);
  }

  @Override
  public void close() {
    broker.close();
  }
}
