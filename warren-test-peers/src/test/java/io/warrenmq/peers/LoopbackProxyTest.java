package io.warrenmq.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import org.junit.jupiter.api.Test;

class LoopbackProxyTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  void stalledRepliesArriveAfterResumeAndACutResetsTheConnection() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 1, LOOPBACK);
        LoopbackProxy proxy = LoopbackProxy.to(listener.getLocalPort());
        Socket client = new Socket(LOOPBACK, proxy.port());
        Socket server = listener.accept()) {
      proxy.stallReplies();
      client.getOutputStream().write(1);
      assertThat(server.getInputStream().read()).isEqualTo(1);
      server.getOutputStream().write(2);
      client.setSoTimeout(100);
      assertThatThrownBy(client.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);

      client.setSoTimeout(0);
      proxy.resume();
      assertThat(client.getInputStream().read()).isEqualTo(2);

      proxy.cut();
      assertThatThrownBy(client.getInputStream()::read).isInstanceOf(SocketException.class);
    }
  }

  @Test
  void refusesUntilResumedAndThenReachesTheNewTarget() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 1, LOOPBACK);
        LoopbackProxy proxy = LoopbackProxy.to(Ports.free())) {
      proxy.retarget(listener.getLocalPort());
      proxy.refuse();
      assertThatThrownBy(
              () -> {
                try (Socket client = new Socket(LOOPBACK, proxy.port())) {
                  client.getInputStream().read();
                }
              })
          .isInstanceOf(SocketException.class);

      proxy.resume();
      try (Socket client = new Socket(LOOPBACK, proxy.port());
          Socket server = listener.accept()) {
        client.getOutputStream().write(3);
        assertThat(server.getInputStream().read()).isEqualTo(3);
      }
      assertThat(proxy.uri(URI.create("amqp://a:1@127.0.0.1:5672/%2F")))
          .hasToString("amqp://a:1@127.0.0.1:" + proxy.port() + "/%2F");
    }
  }
}
