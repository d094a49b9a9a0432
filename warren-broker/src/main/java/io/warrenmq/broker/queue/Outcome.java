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

  /** Settles deliveries of any queues, in as few steps as their order allows. */
  public void settle(List<Entry> entries) {
    if (this != ACK) {
      together(() -> byQueue(entries).forEach(this::giveUp));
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

  /** Runs what one method of a client does, so that its dead letters come after all of it. */
  public static void together(Runnable work) {
    DeadLetter.sendAfter(work);
  }

  /** In RabbitMQ's order: each message taken by a get alone, then those of each consumer. */
  private void giveUp(Queue queue, List<Entry> entries) {
    Map<Consumer, List<Entry>> byConsumer = new LinkedHashMap<>();
    for (Entry entry : entries) {
      if (entry.consumer == null) {
        queue.settle(List.of(entry), 0, 1, this);
      } else {
        byConsumer.computeIfAbsent(entry.consumer, _ -> new ArrayList<>()).add(entry);
      }
    }
    for (List<Entry> own : byConsumer.values()) {
      if (this == REJECT && !queue.settings().quorum()) {
        // Dead letters leave the highest priority first.
        own.sort((a, b) -> Long.compare(b.lane.id, a.lane.id));
      }
      queue.settle(own, 0, own.size(), this);
    }
  }

  public static Map<Queue, List<Entry>> byQueue(List<Entry> entries) {
    Map<Queue, List<Entry>> byQueue = new LinkedHashMap<>();
    for (Entry entry : entries) {
      byQueue.computeIfAbsent(entry.queue, _ -> new ArrayList<>()).add(entry);
    }
    return byQueue;
  }
}
