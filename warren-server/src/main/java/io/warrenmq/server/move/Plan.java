package io.warrenmq.server.move;

import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import io.warrenmq.server.remote.Remote;
import io.warrenmq.server.remote.RemoteApi;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a move will do, found out without changing either broker. */
final class Plan {
  private static final String TYPE = "x-queue-type";
  private static final Set<String> CLASSIC_STORAGE =
      Set.of("x-queue-mode", "x-queue-version", "x-queue-master-locator");

  /** A virtual host on each side, and the queues whose messages go from one to the other. */
  record Host(String from, String to, List<Queue> queues) {}

  record Queue(String name, boolean autoDelete) {}

  final List<Host> hosts = new ArrayList<>();
  final List<String> remarks = new ArrayList<>();

  private final Fields definitions;
  private final String importPath;

  Plan(Remote from, Remote to, boolean quorum) throws IOException, InterruptedException {
    String only = from.virtualHost().orElse(null);
    if (only != null) {
      String target = to.virtualHost().orElse(only);
      definitions = from.api().get("definitions/" + RemoteApi.segment(only));
      importPath = "definitions/" + RemoteApi.segment(target);
      hosts.add(new Host(only, target, queuesOf(only)));
    } else if (to.virtualHost().isEmpty()) {
      definitions = from.api().get("definitions");
      importPath = "definitions";
      for (String host : names(definitions.objects("vhosts"))) {
        hosts.add(new Host(host, host, queuesOf(host)));
      }
      keepAccess(to.api());
    } else {
      throw new IllegalArgumentException("--to names a virtual host, so --from must name one too");
    }
    // The target keeps its own name and id.
    definitions.values().remove("global_parameters");
    if (quorum) {
      definitions.objects("queues").forEach(this::makeQuorum);
      remarks.add(
          "Programs must declare the new quorum queues as such, or use them as they are: Queue.quorum or orExisting().");
    }
  }

  private List<Queue> queuesOf(String host) {
    return definitions.objects("queues").stream()
        .filter(queue -> queue.text("vhost", host).equals(host))
        .map(queue -> new Queue(queue.text("name"), queue.flag("auto_delete", false)))
        .toList();
  }

  /** Users whom the target knows stay as they are, and the mover gets into each virtual host. */
  private void keepAccess(RemoteApi target) throws IOException, InterruptedException {
    List<String> known = names(target.list("users"));
    Set<List<String>> permitted =
        target.list("permissions").stream()
            .map(Plan::userAndHost)
            .collect(Collectors.toCollection(HashSet::new));
    List<Object> permissions = new ArrayList<>();
    for (Host host : hosts) {
      if (permitted.add(List.of(target.user(), host.to))) {
        permissions.add(
            Json.object(
                "user",
                target.user(),
                "vhost",
                host.to,
                "configure",
                ".*",
                "write",
                ".*",
                "read",
                ".*"));
      }
    }
    definitions.objects("permissions").stream()
        .filter(may -> permitted.add(userAndHost(may)))
        .forEach(may -> permissions.add(may.values()));
    definitions.values().put("permissions", permissions);
    definitions
        .values()
        .put(
            "users",
            definitions.objects("users").stream()
                .filter(user -> !known.contains(user.text("name")))
                .map(Fields::values)
                .toList());
  }

  private void makeQuorum(Fields queue) {
    Map<String, @Nullable Object> arguments = queue.object("arguments").values();
    if (!arguments.getOrDefault(TYPE, "classic").equals("classic")) {
      return;
    }
    String obstacle = obstacleToQuorum(queue, arguments);
    if (obstacle != null) {
      remarks.add("Queue '" + queue.text("name") + "' stays classic: it " + obstacle + ".");
      return;
    }
    arguments.keySet().removeAll(CLASSIC_STORAGE);
    arguments.put(TYPE, "quorum");
    if (queue.text("name").endsWith(".parked")) {
      // Listing hands parked messages back, which by default drops them the 21st time.
      arguments.put("x-delivery-limit", -1);
    }
    queue.values().putAll(Json.object("type", "quorum", "arguments", arguments));
  }

  private static @Nullable String obstacleToQuorum(
      Fields queue, Map<String, @Nullable Object> arguments) {
    if (!queue.flag("durable", true) || queue.flag("auto_delete", false)) {
      return "is transient or auto-delete";
    } else if (arguments.containsKey("x-max-priority")) {
      return "has priorities";
    }
    return "reject-publish-dlx".equals(arguments.get("x-overflow"))
        ? "overflows with reject-publish-dlx"
        : null;
  }

  void copyDefinitions(RemoteApi target) throws IOException, InterruptedException {
    if (!importPath.equals("definitions")
        && !names(target.list("vhosts")).contains(hosts.getFirst().to)) {
      target.send("PUT", "vhosts/" + RemoteApi.segment(hosts.getFirst().to), Json.write(Map.of()));
    }
    target.send("POST", importPath, Json.write(definitions.values()));
  }

  /** Such as "users 1, queues 3". */
  String summary() {
    return Stream.of("vhosts", "users", "policies", "exchanges", "queues", "bindings")
        .filter(definitions::has)
        .map(kind -> kind + " " + definitions.objects(kind).size())
        .collect(Collectors.joining(", "));
  }

  private static List<String> userAndHost(Fields permission) {
    return List.of(permission.text("user"), permission.text("vhost"));
  }

  private static List<String> names(List<Fields> objects) {
    return objects.stream().map(it -> it.text("name")).toList();
  }
}
