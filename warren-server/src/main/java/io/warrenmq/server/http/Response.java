package io.warrenmq.server.http;

import io.warrenmq.server.json.Json;
import java.util.Map;

/** An answer that is not just 200 with JSON. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and written once.
public record Response(int status, Map<String, String> headers, byte[] body) {
  public static final Response NO_CONTENT = new Response(204, Map.of(), new byte[0]);

  public static Response json(int status, Object value) {
    return new Response(status, Map.of("Content-Type", "application/json"), Json.write(value));
  }

  public static Response of(String contentType, byte[] body) {
    return new Response(200, Map.of("Content-Type", contentType), body);
  }

  /** The answer to a PUT. */
  public static Response stored(boolean existed) {
    return existed ? NO_CONTENT : new Response(201, Map.of(), new byte[0]);
  }
}
