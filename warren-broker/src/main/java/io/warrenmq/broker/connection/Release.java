package io.warrenmq.broker.connection;

import io.warrenmq.broker.queue.Consumer;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Queue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What closing channels give back. Each queue gets its part in one step, so that nothing is
 * delivered to a channel that is about to close, or ahead of what is being requeued.
 */
final class Release {
  private record Part(List<Consumer> consumers, List<Entry> entries) {}

  private final Map<Queue, Part> parts = new LinkedHashMap<>();

  void add(Consumer consumer) {
    partOf(consumer.queue()).consumers.add(consumer);
  }

  void add(Entry entry) {
    partOf(entry.queue()).entries.add(entry);
  }

  private Part partOf(Queue queue) {
    return parts.computeIfAbsent(queue, _ -> new Part(new ArrayList<>(), new ArrayList<>()));
  }

  void run() {
    parts.forEach((queue, part) -> queue.release(part.consumers, part.entries));
  }
}
