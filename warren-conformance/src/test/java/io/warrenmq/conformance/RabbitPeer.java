package io.warrenmq.conformance;

import io.warrenmq.peers.RabbitMq;

record RabbitPeer(RabbitMq node) implements Peer {
  static Peer shared() {
    return new RabbitPeer(RabbitMq.shared());
  }

  static Peer startOwn() {
    return new RabbitPeer(
        RabbitMq.start(RabbitMq.options().advanced("channel_tick_interval", 100)));
  }

  @Override
  public int port() {
    return node.port();
  }

  @Override
  public void createVirtualHost(String name) {
    node.management().createVirtualHost(name);
  }

  @Override
  public void deleteVirtualHost(String name) {
    node.management().deleteVirtualHost(name);
  }

  @Override
  public void createUser(String name, String password) {
    node.management().createUser(name, password);
  }

  @Override
  public void deleteUser(String name) {
    node.management().deleteUser(name);
  }

  @Override
  public void permit(String virtualHost, String user, String configure, String write, String read) {
    node.management().setPermissions(virtualHost, user, configure, write, read);
  }

  @Override
  public void blockPublishers(boolean blocked) {
    node.memoryAlarm(blocked);
  }

  @Override
  public void restart() {
    node.restart();
  }

  @Override
  public void close() {
    node.close();
  }
}
