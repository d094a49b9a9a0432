package io.warrenmq.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;

/** A node's HTTP API, used as {@code guest}. A call takes milliseconds. Thread-safe. */
public final class RabbitManagement {
  private static final String GUEST =
      "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(UTF_8));
  private static final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final int port;

  RabbitManagement(int port) {
    this.port = port;
  }

  /** Creates a virtual host in which {@code guest} may do everything. */
  public void createVirtualHost(String name) {
    request("PUT", "vhosts/" + segment(name), "{}");
  }

  /** Deletes a virtual host with all that it holds, and closes its connections. */
  public void deleteVirtualHost(String name) {
    request("DELETE", "vhosts/" + segment(name), "");
  }

  /** Creates a user without permissions, or changes the password of one. */
  public void createUser(String name, String password) {
    request(
        "PUT", "users/" + segment(name), "{\"tags\":\"\",\"password\":" + quote(password) + "}");
  }

  /** Deletes a user and closes that user's connections. */
  public void deleteUser(String name) {
    request("DELETE", "users/" + segment(name), "");
  }

  /** Sets the three patterns that say what a user may do in a virtual host. */
  public void setPermissions(
      String virtualHost, String user, String configure, String write, String read) {
    request(
        "PUT",
        "permissions/" + segment(virtualHost) + "/" + segment(user),
        "{\"configure\":%s,\"write\":%s,\"read\":%s}"
            .formatted(quote(configure), quote(write), quote(read)));
  }

  /** Returns the JSON at a path below {@code /api/}. */
  public String get(String path) {
    return request("GET", path, "");
  }

  /** Sends JSON to a path below {@code /api/} and returns the answer; throws unless it is 2xx. */
  public String request(String method, String path, String json) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/" + path))
            .header("Authorization", GUEST)
            .header("Content-Type", "application/json")
            .timeout(Processes.PATIENCE)
            .method(method, BodyPublishers.ofString(json))
            .build();
    try {
      HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
      if (response.statusCode() / 100 != 2) {
        throw new IllegalStateException(
            method + " " + path + " gave " + response.statusCode() + ": " + response.body());
      }
      return response.body();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted during " + method + " " + path, e);
    }
  }

  /** Escapes a name for use as one segment of a path. */
  public static String segment(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
