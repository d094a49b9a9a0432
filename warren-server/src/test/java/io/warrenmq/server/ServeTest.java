package io.warrenmq.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.broker.Broker;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.Ports;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
  @TempDir Path folder;

  @Test
  void takesOptionsFromThreePlacesAndStopsCleanlyWhenTerminated() throws Exception {
    int port = Ports.free();
    Files.writeString(
        folder.resolve("warren.properties"),
        "\uFEFFdata = kept here \r\n# Both lose.\r\nport=1\r\nhttp-port=1\r\nack-timeout=2h\r\n");
    Map<String, String> variables =
        Map.of(
            "WARREN_CONFIG",
            "warren.properties",
            "WARREN_PORT",
            "" + port,
            "WARREN_HTTP_PORT",
            "2");

    try (Program serve = Program.start(folder, variables, "serve", "--http-port", "0")) {
      assertThat(serve.address("amqp")).isEqualTo("amqp://127.0.0.1:" + port);
      try (Warren warren = Warren.connect(serve.address("amqp"))) {
        warren.admin().declare(Queue.durable("q"));
        warren.template().convertAndSend(Destination.queue("q"), "kept");
      }
      serve.process().destroy();
      serve.process().waitFor();
      assertThat(serve.err()).isEmpty();
    }

    try (Broker broker = Broker.start(folder.resolve("kept here"))) {
      assertThat(broker.management().virtualHost("/").messages().browse("q", 10)).hasSize(1);
    }
  }

  @Test
  void aTakenPortIsOneLine() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = "" + taken.getLocalPort();

      assertThat(refusal(Map.of(), "--port", port)).contains(port);
      assertThat(refusal(Map.of(), "--port", "0", "--http-port", port)).contains("HTTP", port);
    }
  }

  @Test
  void anUnknownOrUnclearSettingIsRefusedByName() throws Exception {
    assertThat(refusal(Map.of("WARREN_PROT", "1"))).contains("WARREN_PROT");
    assertThat(refusalOfFile("prot=1")).contains("'prot'", "not an option");
    assertThat(refusalOfFile("port=1\nport=2")).contains("'port'", "twice");
    assertThat(refusalOfFile("bind=\"localhost\"")).contains("'bind'", "quotes");
    assertThat(refusalOfFile("ack-timeout=30")).contains("ack-timeout", "30m");
    assertThat(refusal(Map.of(), "--tls-key", "key.pem")).contains("--tls-cert");
  }

  @Test
  void helpNeedsNoValidSettings() {
    assertThat(Run.of(Map.of("WARREN_PROT", "1"), "", "serve", "--help").succeeded())
        .contains("--http-port", "15672");
  }

  private String refusalOfFile(String text) throws Exception {
    return refusal(Map.of(), "--config", Files.writeString(folder.resolve("c"), text).toString());
  }

  private String refusal(Map<String, String> variables, String... options) {
    Stream<String> command = Stream.of("serve", "--data", folder.resolve("data").toString());
    return Run.of(variables, "", Stream.concat(command, Stream.of(options)).toArray(String[]::new))
        .failedWithOneLine();
  }
}
