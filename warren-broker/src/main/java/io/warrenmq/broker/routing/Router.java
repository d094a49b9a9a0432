package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.queue.Queue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One message's walk through the exchanges. It visits each once, so cycles do no harm. */
final class Router {
  private final Topology topology;
  private final List<String> keys;
  private final Supplier<FieldTable> headersSource;
  private final Set<Queue> queues = new LinkedHashSet<>();
  private final Set<Exchange> visited = new HashSet<>();
  private final ArrayDeque<Exchange> toVisit = new ArrayDeque<>(2);
  private @Nullable FieldTable headers;
  private @Nullable Trace trace;

  Router(Topology topology, List<String> keys, Supplier<FieldTable> headers) {
    this.topology = topology;
    this.keys = keys;
    this.headersSource = headers;
  }

  Route from(String exchange, long version) {
    reach(exchange);
    for (Exchange next = toVisit.poll(); next != null; next = toVisit.poll()) {
      visit(next);
    }
    return new Route(queues.toArray(new Queue[0]), version, headers != null);
  }

  Trace trace(String exchange) {
    Trace followed = new Trace(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
    trace = followed;
    followed.queues().addAll(List.of(from(exchange, 0).queues()));
    return followed;
  }

  private void reach(String name) {
    Exchange exchange = topology.exchange(name);
    if (exchange != null && visited.add(exchange)) {
      toVisit.add(exchange);
    }
  }

  private void visit(Exchange exchange) {
    if (exchange.name().isEmpty()) {
      keys.forEach(key -> add(topology.queueOrReplyQueue(key)));
      return;
    }
    List<Binding> matched = new ArrayList<>();
    exchange.matcher.match(keys, this::headers, matched);
    if (matched.isEmpty() && exchange.alternate != null) {
      reach(exchange.alternate);
    }
    if (trace != null) {
      trace.add(exchange, matched);
    }
    for (Binding binding : matched) {
      if (binding.destination().isExchange()) {
        reach(binding.destination().name());
      } else {
        add(topology.queue(binding.destination().name()));
      }
    }
  }

  private void add(@Nullable Queue queue) {
    if (queue != null) {
      queues.add(queue);
    }
  }

  private FieldTable headers() {
    if (headers == null) {
      headers = headersSource.get();
    }
    return headers;
  }
}
