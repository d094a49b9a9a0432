package io.warrenmq.broker.queue;

import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.queue.DeathHistory.Reason;
import io.warrenmq.broker.queue.QueueSettings.Overflow;
import io.warrenmq.broker.store.Journal;
import io.warrenmq.broker.store.LaneRead;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A queue's state machine: it moves messages from publishers into the backlog, and from there to
 * consumers or to their death. It runs under the queue's lock, and leaves whatever involves others
 * for the queue to do afterwards.
 */
final class Dispatcher {
  private final Queue queue;
  private final QueueContext context;
  private final boolean durable;
  final Backlog backlog;
  final Consumers consumers;

  /** The heap taken by messages that have left the backlog but not the queue. */
  private long inFlightWeight;

  private long unacknowledged;
  private long published;
  private long delivered;
  private long acknowledged;
  private long redelivered;

  private final ConcurrentLinkedQueue<DeadLetter> unsent = new ConcurrentLinkedQueue<>();
  private @Nullable List<DeadLetter> deadLetters;
  private @Nullable Runnable load;

  Dispatcher(Queue queue, QueueContext context, long id, boolean durable, QueueSettings settings) {
    this.queue = queue;
    this.context = context;
    this.durable = durable;
    this.backlog = new Backlog(context, id, settings);
    this.consumers = new Consumers(settings);
  }

  void publish(Message message, Publication publication) {
    QueueSettings settings = queue.settings();
    Lane lane = backlog.lane(settings.laneOf(message));
    if (settings.overflow() != Overflow.DROP_HEAD && isFullFor(message, settings)) {
      publication.rejected = true;
      if (settings.overflow() == Overflow.REJECT_PUBLISH_DLX) {
        // It never was in the lane, so it takes no sequence number.
        kill(new Entry(queue, lane, -1, message), Reason.MAX_LENGTH);
      }
      return;
    }
    published++;
    Entry entry = new Entry(queue, lane, backlog.newSequence(lane), message);
    if (durable && (message.persistent() || settings.quorum())) {
      publication.batch =
          context.journal().enqueue(lane.id, entry.sequence, message, publication.body);
      entry.stored = true;
    }
    // A waiting consumer gets even a message that has no time to live.
    if (backlog.count() == 0 && consumers.offer(entry)) {
      backlog.passTurn();
      handedOut(entry, true);
    } else {
      backlog.add(entry, !consumers.isEmpty());
    }
  }

  /** A quorum queue refuses only once it is over its limit. */
  private boolean isFullFor(Message message, QueueSettings settings) {
    return settings.quorum()
        ? settings.exceededBy(backlog.count(), backlog.bodyBytes())
        : settings.exceededBy(backlog.count() + 1, backlog.bodyBytes() + message.bodySize());
  }

  /** Does all that can be done now. Returns the time at which there will be more, if any. */
  long advance(boolean getWaits) {
    QueueSettings settings = queue.settings();
    while (backlog.count() > 0) {
      Lane lane = backlog.next();
      Entry head = lane.head();
      long deadline = head == null ? lane.gapDeadlineMillis() : head.deadlineMillis;
      Reason doom = doomOf(deadline, settings);
      if (head != null && doom != null) {
        kill(backlog.removeHead(lane), doom);
      } else if (head == null || head.message == null) {
        boolean wanted = getWaits || consumers.anyHasRoom();
        if (wanted || doom != null) {
          load(lane, wanted);
        }
        return doom == null ? deadline : Message.NEVER;
      } else if (consumers.offer(head)) {
        boolean fresh = !lane.hasReturned();
        handedOut(backlog.removeHead(lane), fresh);
        if (backlog.wantsReadAhead(lane)) {
          load(lane, true);
        }
      } else {
        return deadline;
      }
    }
    return Message.NEVER;
  }

  private @Nullable Reason doomOf(long deadlineMillis, QueueSettings settings) {
    if (settings.overflow() == Overflow.DROP_HEAD
        && settings.exceededBy(backlog.count(), backlog.bodyBytes())
        // A quorum queue serves its consumers before it looks at its length.
        && !(settings.quorum() && consumers.anyHasRoom())) {
      return Reason.MAX_LENGTH;
    }
    boolean expired =
        deadlineMillis != Message.NEVER && deadlineMillis <= context.timers().nowMillis();
    return expired ? Reason.EXPIRED : null;
  }

  private void load(Lane lane, boolean forClient) {
    LaneRead read =
        backlog.startLoad(lane, (range, messages) -> queue.loaded(lane, range, messages));
    if (read != null) {
      Runnable submit = () -> context.store().read(read);
      // Dead letters are written again, so a deep queue must expire no faster than the disk writes.
      Journal journal = context.journal();
      load = forClient ? submit : () -> journal.whenUncongested(submit);
    }
  }

  /** The next message for a {@code basic.get}, or null if it has yet to be read. There is one. */
  @Nullable Entry get(boolean noAck) {
    Lane lane = backlog.next();
    Entry head = lane.head();
    if (head == null || head.message == null) {
      return null;
    }
    boolean fresh = !lane.hasReturned();
    backlog.removeHead(lane);
    if (noAck) {
      // An earlier delivery may have set it, and this one counts no memory that it could free.
      head.unloadOnceSent = false;
      lane.forget(head);
    } else {
      handedOut(head, fresh);
    }
    taken(head);
    if (backlog.wantsReadAhead(lane)) {
      load(lane, true);
    }
    return head;
  }

  private void handedOut(Entry entry, boolean fresh) {
    unacknowledged++;
    inFlightWeight += entry.weight();
    Consumer consumer = entry.consumer;
    Memory memory = context.memory();
    // Only a fresh message can be spilled, since spills must come in order.
    entry.unloadOnceSent =
        (consumer == null || !consumer.options().noAck())
            && (entry.stored || fresh)
            && (inFlightWeight > memory.queueShare() || memory.tight());
    if (entry.unloadOnceSent) {
      entry.lane.store(entry);
    }
  }

  List<Entry> take(Consumer consumer, List<Entry> empty) {
    List<Entry> entries = consumer.swapOutbox(empty);
    boolean noAck = consumer.options().noAck();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      taken(entry);
      if (noAck) {
        landed(entry);
        entry.lane.forget(entry);
      }
    }
    consumers.offerTurn(consumer);
    return entries;
  }

  private void taken(Entry entry) {
    entry.taken = true;
    delivered++;
    redelivered += entry.redelivered ? 1 : 0;
  }

  void unload(Entry entry) {
    inFlightWeight -= entry.weight();
    entry.message = null;
    inFlightWeight += entry.weight();
  }

  private void landed(Entry entry) {
    unacknowledged--;
    inFlightWeight -= entry.weight();
    consumers.settled(entry);
  }

  void settle(Entry entry, Outcome outcome) {
    landed(entry);
    if (queue.isDeleted()) {
      return;
    }
    switch (outcome) {
      case ACK -> {
        acknowledged++;
        entry.lane.forget(entry);
      }
      case REJECT -> kill(entry, Reason.REJECTED);
      case REQUEUE -> requeue(entry);
    }
  }

  private void requeue(Entry entry) {
    if (entry.taken) {
      entry.taken = false;
      entry.redelivered = true;
      entry.returns++;
      if (queue.settings().quorum()) {
        context.journal().countReturns(entry.lane.id, entry.sequence, entry.returns);
      }
    }
    if (entry.returns > queue.settings().deliveryLimit()) {
      kill(entry, Reason.DELIVERY_LIMIT);
    } else {
      backlog.giveBack(entry);
    }
  }

  /** Ends a subscription. Returns what was set aside for it, which the caller must settle. */
  List<Entry> unsubscribe(Consumer consumer) {
    consumers.remove(consumer);
    return consumer.swapOutbox(new ArrayList<>());
  }

  private void kill(Entry entry, Reason reason) {
    if (queue.settings().deadLetterExchange() == null) {
      entry.lane.forget(entry);
      return;
    }
    if (deadLetters == null) {
      deadLetters = new ArrayList<>();
    }
    inFlightWeight += entry.weight();
    deadLetters.add(new DeadLetter(entry, reason, entry.lane.lastSpillBatch, unsent).joinLine());
  }

  void deadLettered(Entry entry) {
    inFlightWeight -= entry.weight();
    entry.lane.forget(entry);
  }

  @Nullable List<DeadLetter> takeDeadLetters() {
    List<DeadLetter> taken = deadLetters;
    deadLetters = null;
    return taken;
  }

  @Nullable Runnable takeLoad() {
    Runnable taken = load;
    load = null;
    return taken;
  }

  long weight() {
    return backlog.weight() + inFlightWeight;
  }

  QueueStats stats() {
    return new QueueStats(
        backlog.count(),
        unacknowledged,
        backlog.bodyBytes(),
        weight(),
        consumers.all().size(),
        published,
        delivered,
        acknowledged,
        redelivered);
  }
}
