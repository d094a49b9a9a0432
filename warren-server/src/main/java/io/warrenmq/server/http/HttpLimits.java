package io.warrenmq.server.http;

import java.time.Duration;

/** Every limit of the HTTP port. {@code docs/http-api.md} lists them. */
public final class HttpLimits {
  static final int CONNECTIONS = 512;
  static final int REQUEST_SECONDS = 60;
  static final int RESPONSE_SECONDS = 600;
  static final int HEADER_BYTES = 32 << 10;

  /** The only body that is read before a login. */
  static final int LOGIN_BYTES = 4 << 10;

  static final int BODY_BYTES = 1 << 20;

  /** For definitions, and for a message of the default largest size in Base64. */
  public static final int LARGE_BODY_BYTES = 32 << 20;

  static final int PAGE_SIZE = 500;
  public static final int MESSAGES = 1000;
  static final int SESSIONS_PER_USER = 100;
  static final Duration SESSION_IDLE = Duration.ofHours(8);

  /** How long the search of one listing by a regular expression may take. */
  static final Duration SEARCH_TIME = Duration.ofSeconds(2);

  private HttpLimits() {}
}
