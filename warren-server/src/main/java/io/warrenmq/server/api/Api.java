package io.warrenmq.server.api;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.Management;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import java.util.List;
import java.util.stream.Stream;

/** Puts the resources together. */
public final class Api {
  /** The broker is one node, and this is its name wherever RabbitMQ's JSON has one. */
  static final String NODE = "warren@localhost";

  private Api() {}

  public static Routes of(Broker broker) {
    Management management = broker.management();
    Traffic traffic = new Traffic();
    Routes routes = new Routes();
    new Overview(broker, traffic).addTo(routes);
    new HealthChecks(broker).addTo(routes);
    new Metrics(management).addTo(routes);
    new Exports(management).addTo(routes);
    new VirtualHosts(management, traffic).addTo(routes);
    new Users(management).addTo(routes);
    new Queues(traffic).addTo(routes);
    new Connections(management).addTo(routes);
    Policies.addTo(routes);
    Exchanges.addTo(routes);
    Bindings.addTo(routes);
    Messages.addTo(routes);
    Parked.addTo(routes);
    // Tools ask for these, and Warren never has any.
    for (String lacking :
        List.of(
            "extensions",
            "parameters",
            "global-parameters",
            "operator-policies",
            "topic-permissions")) {
      routes.list("api/" + lacking, Role.MANAGEMENT, _ -> Stream.empty());
    }
    return routes;
  }
}
