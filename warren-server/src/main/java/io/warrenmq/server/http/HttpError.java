package io.warrenmq.server.http;

import io.warrenmq.server.json.Json;

/** Ends a request with a status and a reason. */
public final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int status;

  public HttpError(int status, String reason) {
    super(reason, null, false, false);
    this.status = status;
  }

  public static HttpError notFound(String kind, String name) {
    return new HttpError(404, "no " + kind + " '" + name + "'");
  }

  public static HttpError forbidden(String reason) {
    return new HttpError(403, reason);
  }

  Response response() {
    String error =
        switch (status) {
          case 401, 403 -> "not_authorized";
          case 404 -> "Object Not Found";
          case 500 -> "internal_error";
          case 503 -> "unavailable";
          default -> "bad_request";
        };
    return Response.json(status, Json.object("error", error, "reason", getMessage()));
  }
}
