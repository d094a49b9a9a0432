package io.warrenmq.bench.load;

import javax.net.SocketFactory;

/** A broker on loopback that lets {@code guest} in. */
public record Endpoint(int port, SocketFactory sockets) {
  public static Endpoint plain(int port) {
    return new Endpoint(port, SocketFactory.getDefault());
  }

  /** Its address for clients, if it speaks no TLS. */
  public String uri() {
    return "amqp://guest:guest@127.0.0.1:" + port + "/%2F";
  }
}
