package io.warrenmq.server.api;

import static io.warrenmq.server.http.Role.ADMINISTRATOR;

import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.Management;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.DefinitionsWriter;
import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Users and their permissions. */
record Users(Management management) {
  private static final String USER = "api/users/{user}";
  private static final String PERMISSION = "api/permissions/{vhost}/{user}";

  void addTo(Routes routes) {
    routes.add(
        "GET api/whoami",
        Role.MANAGEMENT,
        request ->
            Json.object(
                "name", request.caller().user().name(), "tags", request.caller().user().tags()));
    routes.list(
        "api/users", ADMINISTRATOR, _ -> management.users().stream().map(DefinitionsWriter::user));
    routes.add("GET " + USER, ADMINISTRATOR, request -> DefinitionsWriter.user(user(request)));
    routes.add("PUT " + USER, ADMINISTRATOR, this::put);
    routes.change(
        "DELETE " + USER, ADMINISTRATOR, request -> management.deleteUser(user(request).name()));

    routes.list(
        "api/permissions",
        ADMINISTRATOR,
        _ -> management.permissions().stream().map(DefinitionsWriter::permission));
    routes.list(
        USER + "/permissions",
        ADMINISTRATOR,
        request ->
            management.permissions(user(request).name()).stream()
                .map(DefinitionsWriter::permission));
    routes.list(
        "api/vhosts/{vhost}/permissions",
        ADMINISTRATOR,
        request -> inHost(management.permissions(), request).map(DefinitionsWriter::permission));
    routes.add(
        "GET " + PERMISSION,
        ADMINISTRATOR,
        request -> DefinitionsWriter.permission(permission(request)));
    routes.add("PUT " + PERMISSION, ADMINISTRATOR, this::permit);
    routes.change(
        "DELETE " + PERMISSION,
        ADMINISTRATOR,
        request -> management.clearPermissions(permission(request).user(), request.part("vhost")));
  }

  /** Without a password, a user who exists keeps the old one. */
  private Response put(Request request) {
    Fields body = request.body();
    Optional<Definitions.User> old = management.user(request.part("user"));
    if (old.isPresent() && !body.has("password") && !body.has("password_hash")) {
      body.values().put("password_hash", old.get().passwordHash());
      body.values().put("hashing_algorithm", old.get().hashingAlgorithm());
    }
    management.putUser(DefinitionsReader.user(request.part("user"), body));
    return Response.stored(old.isPresent());
  }

  private Response permit(Request request) {
    boolean existed = find(request).isPresent();
    Definitions.Permission may =
        DefinitionsReader.permission(request.part("vhost"), request.part("user"), request.body());
    management.setPermissions(
        may.user(), may.virtualHost(), may.configure(), may.write(), may.read());
    return Response.stored(existed);
  }

  private Definitions.User user(Request request) {
    return management
        .user(request.part("user"))
        .orElseThrow(() -> HttpError.notFound("user", request.part("user")));
  }

  private Definitions.Permission permission(Request request) {
    return find(request)
        .orElseThrow(() -> HttpError.notFound("permissions here for", request.part("user")));
  }

  private Optional<Definitions.Permission> find(Request request) {
    return inHost(management.permissions(user(request).name()), request).findFirst();
  }

  private static Stream<Definitions.Permission> inHost(
      List<Definitions.Permission> all, Request request) {
    String host = request.host().name();
    return all.stream().filter(may -> may.virtualHost().equals(host));
  }
}
