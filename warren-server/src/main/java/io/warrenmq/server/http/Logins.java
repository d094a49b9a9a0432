package io.warrenmq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.Management;
import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds out who sends a request: by Basic authentication, or by the console's token. */
final class Logins {
  private static final String BASIC = "Basic ";
  private static final String BEARER = "Bearer ";

  /** It ends with the password that it was given for. */
  private record Login(String user, String passwordHash, long usedNanos) {}

  private final Management management;
  private final SecureRandom random = new SecureRandom();

  /** The least recently used first. */
  private final Map<String, Login> byToken = new LinkedHashMap<>(16, 0.75f, true);

  Logins(Management management) {
    this.management = management;
  }

  Caller identify(Request request) {
    String header = request.header("Authorization");
    Optional<Definitions.User> user =
        hasScheme(header, BEARER)
            ? resume(header.substring(BEARER.length()))
            : hasScheme(header, BASIC)
                ? basic(header.substring(BASIC.length()), request)
                : Optional.empty();
    return new Caller(
        user.orElseThrow(
            () -> new HttpError(401, header.isEmpty() ? "log in first" : "login failed")),
        management);
  }

  Object logIn(Request request) {
    Fields body = Fields.of(Json.read(request.bytes(HttpLimits.LOGIN_BYTES)));
    Definitions.User user =
        management
            .authenticate(body.text("username"), body.text("password"), request.peer())
            .orElseThrow(() -> new HttpError(401, "Wrong user name or password."));
    new Caller(user, management).require(Role.MANAGEMENT);
    byte[] secret = new byte[32];
    random.nextBytes(secret);
    String token = HexFormat.of().formatHex(secret);
    remember(token, user);
    return Json.object("token", token);
  }

  synchronized Object logOut(Request request) {
    byToken.remove(request.header("Authorization").substring(BEARER.length()));
    return Response.NO_CONTENT;
  }

  private synchronized void remember(String token, Definitions.User user) {
    byToken.values().removeIf(Logins::hasExpired);
    List<String> own =
        byToken.entrySet().stream()
            .filter(login -> login.getValue().user.equals(user.name()))
            .map(Map.Entry::getKey)
            .toList();
    if (own.size() >= HttpLimits.SESSIONS_PER_USER) {
      byToken.remove(own.getFirst());
    }
    byToken.put(token, new Login(user.name(), user.passwordHash(), System.nanoTime()));
  }

  private synchronized Optional<Definitions.User> resume(String token) {
    Login login = byToken.remove(token);
    if (login == null || hasExpired(login)) {
      return Optional.empty();
    }
    Optional<Definitions.User> user =
        management.user(login.user).filter(now -> now.passwordHash().equals(login.passwordHash));
    user.ifPresent(
        _ -> byToken.put(token, new Login(login.user, login.passwordHash, System.nanoTime())));
    return user;
  }

  private static boolean hasExpired(Login login) {
    return System.nanoTime() - login.usedNanos > HttpLimits.SESSION_IDLE.toNanos();
  }

  private Optional<Definitions.User> basic(String encoded, Request request) {
    try {
      String[] pair = new String(Base64.getDecoder().decode(encoded.strip()), UTF_8).split(":", 2);
      return pair.length == 2
          ? management.authenticate(pair[0], pair[1], request.peer())
          : Optional.empty();
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }

  private static boolean hasScheme(String header, String scheme) {
    return header.regionMatches(true, 0, scheme, 0, scheme.length());
  }
}
