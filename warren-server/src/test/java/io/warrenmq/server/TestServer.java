package io.warrenmq.server;

import io.warrenmq.broker.Broker;
import io.warrenmq.server.api.Api;
import io.warrenmq.server.http.WebServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;

/** A broker with its HTTP port in this JVM, on free ports and with the user guest. */
public record TestServer(Broker broker, WebServer web) implements AutoCloseable {
  public static TestServer start() {
    return of(Broker.builder().guestUser(true).start());
  }

  static TestServer of(Broker broker) {
    try {
      InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      return new TestServer(
          broker, WebServer.start(broker, Api.of(broker), address, null, List.of("proxy.test")));
    } catch (IOException failure) {
      broker.close();
      throw new UncheckedIOException(failure);
    }
  }

  /** Ends with a slash. */
  public URI url() {
    return web.url();
  }

  String amqpUri() {
    return "amqp://guest:guest@127.0.0.1:" + broker.port();
  }

  @Override
  public void close() {
    web.close();
    broker.close();
  }
}
