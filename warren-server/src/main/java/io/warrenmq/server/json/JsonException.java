package io.warrenmq.server.json;

/** The JSON is malformed or has the wrong shape. The message says where. */
public final class JsonException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public JsonException(String message) {
    super(message);
  }
}
