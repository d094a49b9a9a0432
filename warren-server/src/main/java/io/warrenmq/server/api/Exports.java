package io.warrenmq.server.api;

import io.warrenmq.broker.Management;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.DefinitionsReader;
import io.warrenmq.server.json.DefinitionsWriter;
import org.jspecify.annotations.Nullable;

/** Definitions out and in, of the whole broker or of one virtual host. */
record Exports(Management management) {
  void addTo(Routes routes) {
    routes.add(
        "GET api/definitions",
        Role.ADMINISTRATOR,
        _ -> DefinitionsWriter.all(management.definitions()));
    routes.add(
        "GET api/definitions/{vhost}",
        Role.ADMINISTRATOR,
        request -> DefinitionsWriter.ofHost(management.definitions(), request.host().name()));
    routes.change("POST api/definitions", Role.ADMINISTRATOR, request -> load(request, null));
    routes.change(
        "POST api/definitions/{vhost}",
        Role.ADMINISTRATOR,
        request -> load(request, request.host().name()));
  }

  private void load(Request request, @Nullable String host) {
    management.importDefinitions(DefinitionsReader.read(request.largeBody(), host));
  }
}
