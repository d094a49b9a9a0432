package io.warrenmq.server.api;

import io.warrenmq.broker.Management;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record VirtualHosts(Management management, Traffic traffic) {
  private static final String ONE = "api/vhosts/{vhost}";

  void addTo(Routes routes) {
    routes.list("api/vhosts", Role.MANAGEMENT, request -> request.hosts().stream().map(this::json));
    routes.add("GET " + ONE, Role.MANAGEMENT, request -> json(request.host()));
    routes.add("PUT " + ONE, Role.ADMINISTRATOR, this::put);
    routes.change(
        "DELETE " + ONE,
        Role.ADMINISTRATOR,
        request -> management.deleteVirtualHost(request.host().name()));
  }

  private Response put(Request request) {
    String name = DefinitionsReader.virtualHost(request.part("vhost"), request.body());
    boolean existed = management.virtualHosts().contains(name);
    if (!existed) {
      management.addVirtualHost(name);
      management.setPermissions(request.caller().user().name(), name, ".*", ".*", ".*");
    }
    return Response.stored(existed);
  }

  private Map<String, @Nullable Object> json(VirtualHostManagement host) {
    Map<String, @Nullable Object> json =
        Json.object("name", host.name(), "default_queue_type", "classic", "tracing", false);
    json.putAll(traffic.of(host.counts(), host.name()));
    return json;
  }
}
