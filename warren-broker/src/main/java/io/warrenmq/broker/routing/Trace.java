package io.warrenmq.broker.routing;

import io.warrenmq.broker.queue.Queue;
import java.util.List;
import java.util.Map;

/**
 * A route with the way that leads there.
 *
 * @param alternates from each exchange that matched nothing to the one that it passed on to
 */
public record Trace(List<Queue> queues, List<Binding> bindings, Map<String, String> alternates) {
  void add(Exchange visited, List<Binding> matched) {
    bindings.addAll(matched);
    if (matched.isEmpty() && visited.alternate != null) {
      alternates.put(visited.name(), visited.alternate);
    }
  }
}
