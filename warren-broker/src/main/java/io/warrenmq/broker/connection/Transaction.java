package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.queue.Queue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a transactional channel has done since its last commit. */
final class Transaction {
  private static final int PUBLISH_OVERHEAD_BYTES = 128;

  @SuppressWarnings("ArrayRecordComponent") // A route's own array, which is never changed.
  private record Publish(Message message, Queue[] queues, boolean mandatory) {}

  private record Settlement(Outcome outcome, List<Unacked.Delivery> deliveries) {}

  private final Services services;
  private final List<Publish> publishes = new ArrayList<>();
  private final List<Settlement> settlements = new ArrayList<>();
  private long heldBytes;
  private int settlementSteps;

  Transaction(Services services) {
    this.services = services;
  }

  /** As in RabbitMQ, a message is routed when it is published, not when it is committed. */
  void publish(Message message, Queue[] queues, boolean mandatory) {
    requireRoomForStep();
    long bytes =
        PUBLISH_OVERHEAD_BYTES + message.content().length + (long) Long.BYTES * queues.length;
    if (!services.uncommitted().tryTake(bytes, 0)) {
      throw PRECONDITION_FAILED.error(
          "uncommitted transactions hold more than the limit of %d bytes; commit more often",
          services.uncommitted().limit());
    }
    heldBytes += bytes;
    publishes.add(new Publish(message, queues, mandatory));
  }

  void settle(Unacked unacked, long tag, boolean multiple, Outcome outcome) {
    requireRoomForStep();
    List<Unacked.Delivery> taken = new ArrayList<>(1);
    unacked.take(
        tag, multiple, (own, entry, sent) -> taken.add(new Unacked.Delivery(own, entry, sent)));
    settlementSteps++;
    // Neighbours with one outcome are applied together, in the order of their tags.
    Settlement last = settlements.isEmpty() ? null : settlements.getLast();
    if (last != null && last.outcome == outcome) {
      last.deliveries.addAll(taken);
    } else {
      settlements.add(new Settlement(outcome, taken));
    }
  }

  private void requireRoomForStep() {
    if (publishes.size() + settlementSteps >= Limits.TRANSACTION_STEPS) {
      throw PRECONDITION_FAILED.error(
          "transaction has more than the limit of %d steps; commit more often",
          Limits.TRANSACTION_STEPS);
    }
  }

  /** Applies all in one batch of the log. Returns false if a queue did not take its message. */
  boolean commit(Publisher publisher, Deliveries deliveries) {
    boolean accepted = true;
    long now = services.clock().millis();
    services.journal().beginGroup();
    try {
      for (Publish publish : publishes) {
        // A queue that was deleted since the message was routed to it cannot take it either.
        for (Queue queue : publish.queues) {
          accepted &= !queue.isDeleted();
        }
        accepted &=
            publisher.enqueue(publish.message.receivedAt(now), publish.queues, publish.mandatory);
      }
      deliveries.settleTogether(this::applySettlements);
    } finally {
      services.journal().endGroup();
      clear();
    }
    return accepted;
  }

  private void applySettlements() {
    for (Settlement settlement : settlements) {
      List<Entry> entries =
          settlement.deliveries.stream()
              .sorted(Comparator.comparingLong(Unacked.Delivery::tag))
              .map(Unacked.Delivery::entry)
              .toList();
      settlement.outcome.settle(entries);
    }
  }

  void rollBack(Unacked unacked) {
    if (!settlements.isEmpty()) {
      unacked.putBack(settlements.stream().flatMap(step -> step.deliveries.stream()).toList());
    }
    clear();
  }

  private void clear() {
    publishes.clear();
    settlements.clear();
    settlementSteps = 0;
    services.uncommitted().giveBack(heldBytes);
    heldBytes = 0;
  }
}
