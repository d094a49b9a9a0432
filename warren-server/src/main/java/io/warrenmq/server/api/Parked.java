package io.warrenmq.server.api;

import io.warrenmq.broker.BrokerException;
import io.warrenmq.broker.QueueInfo;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.Caller;
import io.warrenmq.server.http.Request;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages that failed, and their way back. */
final class Parked {
  private Parked() {}

  static void addTo(Routes routes) {
    for (String path : List.of("api/parked", "api/parked/{vhost}")) {
      routes.list(
          path,
          Role.MANAGEMENT,
          request -> request.hosts().stream().flatMap(host -> holders(host, request.caller())));
    }
    routes.add("POST " + Queues.ONE + "/replay", Role.MANAGEMENT, Parked::replay);
  }

  private static Stream<Map<String, @Nullable Object>> holders(
      VirtualHostManagement host, Caller caller) {
    return host.queues().stream()
        .filter(queue -> queue.ready() > 0)
        .flatMap(queue ->
            firstFailure(host, queue, caller).map(failure -> json(queue, failure)).stream());
  }

  private static Optional<Failure> firstFailure(
      VirtualHostManagement host, QueueInfo queue, Caller caller) {
    try {
      return host.as(caller.user().name()).messages().browse(queue.name(), 1).stream()
          .findFirst()
          .flatMap(Failure::of)
          // One that is back where it failed has been replayed.
          .filter(failure -> !failure.replay().queue().equals(queue.name()));
    } catch (BrokerException notForThisUser) {
      return Optional.empty();
    }
  }

  private static Map<String, @Nullable Object> json(QueueInfo queue, Failure failure) {
    return Json.object(
        "name",
        queue.name(),
        "vhost",
        queue.virtualHost(),
        "messages",
        queue.ready(),
        "failure",
        failure.json());
  }

  private static Object replay(Request request) {
    Fields body = request.body();
    boolean all = !body.has("ids");
    List<String> ids = new ArrayList<>(body.words("ids"));
    String queue = request.part("queue");
    long replayed =
        request
            .acting()
            .messages()
            .replay(
                queue,
                all ? Long.MAX_VALUE : ids.size(),
                message ->
                    Failure.of(message)
                        .filter(failure -> !failure.replay().queue().equals(queue))
                        .filter(failure -> all || ids.remove(failure.idOf(message)))
                        .map(Failure::replay));
    return Json.object("replayed", replayed, "remaining", Queues.existing(request).ready());
  }
}
