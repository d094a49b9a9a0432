package io.warrenmq.broker.queue;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a delivery ends. */
public enum Outcome {
  ACK,
  REQUEUE,
  /** To the dead-letter exchange if there is one, else dropped. */
  REJECT;

  /** Settles deliveries of any queues, those of each queue in one step. */
  public void settle(List<Entry> entries) {
    if (this != ACK) {
      byQueue(entries).forEach((queue, own) -> queue.settle(own, 0, own.size(), this));
      return;
    }
    // Acknowledgements change no order, so neighbours are group enough.
    for (int from = 0, to = 1; to <= entries.size(); to++) {
      if (to == entries.size() || entries.get(to).queue != entries.get(from).queue) {
        entries.get(from).queue.settle(entries, from, to, ACK);
        from = to;
      }
    }
  }

  public static Map<Queue, List<Entry>> byQueue(List<Entry> entries) {
    Map<Queue, List<Entry>> byQueue = new LinkedHashMap<>();
    for (Entry entry : entries) {
      byQueue.computeIfAbsent(entry.queue, queue -> new ArrayList<>()).add(entry);
    }
    return byQueue;
  }
}
