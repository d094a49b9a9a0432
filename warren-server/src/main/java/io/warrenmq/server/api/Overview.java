package io.warrenmq.server.api;

import static io.warrenmq.server.json.Json.object;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.ConnectionInfo;
import io.warrenmq.broker.Counts;
import io.warrenmq.broker.ResourceInfo;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.Caller;
import io.warrenmq.server.http.HttpError;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The broker as a whole. */
record Overview(Broker broker, Traffic traffic) {
  /** Tools choose their calls by it. */
  private static final String RABBITMQ_VERSION = "4.2.5";

  private static final String CLUSTER = "warren";

  void addTo(Routes routes) {
    routes.add("GET api/overview", Role.MANAGEMENT, request -> overview(request.caller()));
    routes.add("GET api/cluster-name", Role.MANAGEMENT, _ -> object("name", CLUSTER));
    routes.list("api/nodes", Role.MONITORING, _ -> Stream.of(node()));
    routes.add(
        "GET api/nodes/{name}",
        Role.MONITORING,
        request -> {
          if (!request.part("name").equals(Api.NODE)) {
            throw HttpError.notFound("node", request.part("name"));
          }
          return node();
        });
  }

  private Map<String, @Nullable Object> overview(Caller caller) {
    List<VirtualHostManagement> hosts = caller.visibleHosts();
    List<ConnectionInfo> connections = caller.visibleConnections();
    Counts counts = sum(hosts.stream().map(VirtualHostManagement::counts).toList());
    Map<String, @Nullable Object> totals = traffic.of(counts, "overview", caller.user().name());
    return object(
        "product_name", "Warren",
        "product_version",
            Objects.requireNonNullElse(
                Overview.class.getPackage().getImplementationVersion(), "unreleased"),
        "rabbitmq_version", RABBITMQ_VERSION,
        "management_version", RABBITMQ_VERSION,
        "cluster_name", CLUSTER,
        "node", Api.NODE,
        "uptime", uptimeMillis(),
        "alarm", broker.management().alarm().orElse(null),
        "exchange_types",
            Stream.of("direct", "fanout", "headers", "topic")
                .map(type -> object("name", type, "enabled", true))
                .toList(),
        "listeners",
            List.of(
                object(
                    "node",
                    Api.NODE,
                    "protocol",
                    HealthChecks.protocolOf(broker),
                    "port",
                    broker.port())),
        "message_stats", totals.remove("message_stats"),
        "queue_totals", totals,
        "object_totals",
            object(
                "connections", connections.size(),
                "channels",
                    connections.stream().mapToInt(connection -> connection.channels().size()).sum(),
                "exchanges", hosts.stream().mapToInt(host -> host.exchanges().size()).sum(),
                "queues", hosts.stream().mapToInt(VirtualHostManagement::queueCount).sum(),
                "consumers", counts.consumers()));
  }

  private static Counts sum(List<Counts> all) {
    ToLongFunction<ToLongFunction<Counts>> total = count -> all.stream().mapToLong(count).sum();
    return new Counts(
        total.applyAsLong(Counts::ready),
        total.applyAsLong(Counts::unacknowledged),
        total.applyAsLong(Counts::readyBytes),
        (int) total.applyAsLong(Counts::consumers),
        total.applyAsLong(Counts::published),
        total.applyAsLong(Counts::delivered),
        total.applyAsLong(Counts::acknowledged),
        total.applyAsLong(Counts::redelivered));
  }

  private Map<String, @Nullable Object> node() {
    ResourceInfo resources = broker.management().resources();
    return object(
        "name", Api.NODE,
        "type", "disc",
        "running", true,
        "uptime", uptimeMillis(),
        "processors", Runtime.getRuntime().availableProcessors(),
        "partitions", List.of(),
        "mem_used", resources.memoryUsed(),
        "mem_limit", resources.memoryBudget(),
        "mem_alarm", resources.memoryAlarm(),
        "disk_free", broker.dataDirectory().toFile().getUsableSpace(),
        "disk_free_limit", resources.minFreeDisk(),
        "disk_free_alarm", resources.diskAlarm());
  }

  private static long uptimeMillis() {
    return ManagementFactory.getRuntimeMXBean().getUptime();
  }
}
