package io.warrenmq.server.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import io.warrenmq.server.json.JsonException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** Calls a broker's HTTP API. A refusal is an {@link IOException} with the broker's reason. */
public final class RemoteApi {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /** RabbitMQ answers an import only when it has declared everything. */
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(10);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(CONNECT_TIMEOUT)
          .build();
  private final String url;
  private final String login;

  RemoteApi(String url, String login) {
    this.url = url;
    this.login = login;
  }

  /** Escapes a name for a path. */
  public static String segment(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  /** Who is logged in. */
  public String user() {
    return login.split(":", 2)[0];
  }

  public Fields get(String path) throws IOException, InterruptedException {
    return Fields.of(Json.read(send("GET", path, new byte[0])));
  }

  public List<Fields> list(String path) throws IOException, InterruptedException {
    return Fields.each(Json.read(send("GET", path, new byte[0])));
  }

  /** To a path below {@code /api/}. Returns the answer's body. */
  public byte[] send(String method, String path, byte[] json)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/api/" + path))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
            .header("Content-Type", "application/json")
            .timeout(ANSWER_TIMEOUT)
            .method(method, BodyPublishers.ofByteArray(json))
            .build();
    HttpResponse<byte[]> response;
    try {
      response = http.send(request, BodyHandlers.ofByteArray());
    } catch (IOException failure) {
      throw new IOException(
          "cannot reach the HTTP API at "
              + url
              + ": "
              + Objects.requireNonNullElse(failure.getMessage(), "no connection")
              + ". Unless an option gives its URL, it is looked for at the AMQP port plus 10000",
          failure);
    }
    if (response.statusCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw new IOException(
          "%s refuses the user '%s' (%s); put a login that may manage it in the URI"
              .formatted(url, user(), reasonIn(response)));
    }
    if (response.statusCode() / 100 != 2) {
      throw new IOException(reasonIn(response));
    }
    return response.body();
  }

  private String reasonIn(HttpResponse<byte[]> response) {
    try {
      return Fields.of(Json.read(response.body())).text("reason");
    } catch (JsonException notFromTheApi) {
      return url + " answered with HTTP status " + response.statusCode();
    }
  }
}
