package io.warrenmq.server.api;

import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.DefinitionsWriter;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

final class Policies {
  private static final String ONE = "api/policies/{vhost}/{name}";

  private Policies() {}

  static void addTo(Routes routes) {
    routes.listByHost(
        "api/policies",
        Role.MANAGEMENT,
        host -> host.policies().stream().map(DefinitionsWriter::policy));
    routes.add(
        "GET " + ONE, Role.MANAGEMENT, request -> DefinitionsWriter.policy(existing(request)));
    routes.add("PUT " + ONE, Role.POLICYMAKER, Policies::put);
    routes.change(
        "DELETE " + ONE,
        Role.POLICYMAKER,
        request -> toChange(request).deletePolicy(existing(request).name()));
  }

  private static Response put(Request request) {
    boolean existed = find(request).isPresent();
    toChange(request)
        .putPolicy(
            DefinitionsReader.policy(request.part("vhost"), request.part("name"), request.body()));
    return Response.stored(existed);
  }

  /** The tag monitoring shows every virtual host, but must not open it to a policymaker. */
  private static VirtualHostManagement toChange(Request request) {
    return request.caller().is(Role.ADMINISTRATOR) ? request.host() : request.acting();
  }

  private static Definitions.Policy existing(Request request) {
    return find(request).orElseThrow(() -> HttpError.notFound("policy", request.part("name")));
  }

  private static Optional<Definitions.Policy> find(Request request) {
    return request.host().policies().stream()
        .filter(policy -> policy.name().equals(request.part("name")))
        .findFirst();
  }

  /** Says in a queue's or an exchange's JSON which policy applies. */
  static void describe(Definitions.@Nullable Policy policy, Map<String, @Nullable Object> json) {
    if (policy != null) {
      json.put("policy", policy.name());
    }
    json.put("effective_policy_definition", policy == null ? Map.of() : policy.definition());
  }
}
