package io.warrenmq.broker;

import java.util.List;
import java.util.Map;

/**
 * Where a message would go, and by which bindings.
 *
 * @param alternates from each exchange that matched nothing to the one that it passed on to
 */
public record RouteInfo(
    List<String> queues, List<Definitions.Binding> bindings, Map<String, String> alternates) {}
