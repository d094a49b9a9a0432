package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warrenmq.broker.Management;
import io.warrenmq.peers.TestCertificates;
import io.warrenmq.server.remote.Remote;
import io.warrenmq.server.remote.RemoteApi;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
  private static final String GUEST = login("guest", "guest");

  @AutoClose private final TestServer server = TestServer.start();
  private final Management management = server.broker().management();

  @Test
  void allButLivenessNeedsALogin() throws Exception {
    assertThat(status("GET /api/health/live")).isEqualTo(200);
    for (String path :
        List.of(
            "/api/overview",
            "/api/queues",
            "/api/definitions",
            "/api/health/checks/alarms",
            "/metrics")) {
      assertThat(status("GET " + path)).isEqualTo(401);
      assertThat(status("GET " + path, login("guest", "wrong"))).isEqualTo(401);
      assertThat(status("GET " + path, GUEST)).isEqualTo(200);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "impersonator, GET /api/overview, 403",
    "management, GET /api/queues/mine, 200",
    "management, GET /api/queues/%2F, 403",
    "management, PUT /api/queues/mine/own, 201",
    "management, PUT /api/queues/mine/other, 403",
    "management, DELETE /api/policies/mine/p, 403",
    "management, GET /metrics, 403",
    "policymaker, DELETE /api/policies/mine/p, 404",
    "monitoring, GET /api/queues/%2F, 200",
    "monitoring, PUT /api/queues/%2F/own, 403",
    "monitoring, GET /api/users, 403",
    "monitoring, GET /api/definitions, 403",
    "administrator, GET /api/users, 200",
    "administrator, PUT /api/queues/mine/other, 403"
  })
  void tagsAndPermissionsDecide(String tag, String request, int expected) throws Exception {
    management.addVirtualHost("mine");
    management.putUser("ann", "carrots", tag);
    management.setPermissions("ann", "mine", "^own", "", "");

    assertThat(status(request, login("ann", "carrots"))).isEqualTo(expected);
  }

  @Test
  void anotherSitesPageCannotAct() throws Exception {
    String declare = "PUT /api/queues/%2F/q";
    assertThat(status(declare, GUEST, "Origin: http://shop.test")).isEqualTo(403);
    assertThat(status(declare, GUEST, "Sec-Fetch-Site: same-site")).isEqualTo(403);
    assertThat(status(declare, GUEST, "Host: shop.test", "Sec-Fetch-Site: same-origin"))
        .isEqualTo(403);
    assertThat(management.virtualHost("/").queues()).isEmpty();

    assertThat(status(declare, GUEST, "Origin: http://localhost")).isEqualTo(201);
  }

  @Test
  void guestCannotComeThroughAProxy() throws Exception {
    management.putUser("ann", "carrots", "management");

    assertThat(status("GET /api/whoami", GUEST, "Host: proxy.test")).isEqualTo(401);
    assertThat(status("GET /api/whoami", GUEST, "X-Forwarded-For: 192.0.2.1")).isEqualTo(401);
    assertThat(status("GET /api/whoami", login("ann", "carrots"), "Host: proxy.test"))
        .isEqualTo(200);
  }

  @Test
  void anOversizedOrMalformedBodyIsRefusedByName() {
    RemoteApi api = new Remote(server.amqpUri(), server.url().toString()).api();

    assertThatThrownBy(() -> api.send("PUT", "queues/%2F/q", new byte[(1 << 20) + 1]))
        .hasMessageContaining("larger than");
    assertThatThrownBy(() -> api.send("PUT", "queues/%2F/q", "{\"durable\": 7}".getBytes(UTF_8)))
        .hasMessageContaining("durable");
    assertThatThrownBy(() -> api.send("PUT", "queues/%2F/q", "[".repeat(9999).getBytes(UTF_8)))
        .hasMessageContaining("depth");
  }

  @Test
  void metricsCountMessagesAndKeepNamesAsText() throws Exception {
    Run.on(server, "", "declare", "--queue", "a\"b").succeeded();
    Run.on(server, "", "send", "--key", "a\"b", "x").succeeded();

    assertThat(answer("GET /metrics", GUEST))
        .contains(
            "warren_queue_messages_ready{queue=\"a\\\"b\",vhost=\"/\"} 1.0",
            "warren_messages_published_total{vhost=\"/\"} 1.0",
            "jvm_memory_used_bytes");
  }

  @Test
  void tlsCoversBothPorts(@TempDir Path folder) throws Exception {
    TestCertificates certificates = TestCertificates.create(folder);
    Map<String, String> settings =
        Map.of(
            "WARREN_TLS_CERT",
            certificates.serverCertificate().toString(),
            "WARREN_TLS_KEY",
            certificates.serverKey().toString());
    try (Program serve =
        Program.start(folder, settings, "serve", "--port", "0", "--http-port", "0")) {
      HttpRequest live =
          HttpRequest.newBuilder(URI.create(serve.address("https") + "/api/health/live")).build();
      HttpClient client = HttpClient.newBuilder().sslContext(certificates.clientContext()).build();

      assertThat(client.send(live, HttpResponse.BodyHandlers.ofString()).body()).contains("ok");
      assertThat(serve.address("amqps")).isNotEmpty();
    }
  }

  private static String login(String user, String password) {
    return "Authorization: Basic "
        + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  private int status(String request, String... headers) throws IOException {
    return Integer.parseInt(answer(request, headers).split(" ", 3)[1]);
  }

  /** Written out, because the JDK's client does not let a caller set the Host header. */
  private String answer(String request, String... headers) throws IOException {
    String lines = Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining());
    String host = lines.contains("Host:") ? "" : "Host: localhost\r\n";
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.url().getPort())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\nConnection: close\r\n" + host + lines + "\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
