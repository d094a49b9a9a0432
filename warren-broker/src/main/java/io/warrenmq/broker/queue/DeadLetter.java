package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.store.LaneRead;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A message on its way from a queue to the dead-letter exchange. It enters its new queues and
 * leaves the old one in the same batch, so a crash neither loses nor doubles it.
 *
 * @param afterBatch what a read of the message must wait for
 * @param line the unsent dead letters of its queue, in the order of their deaths
 */
record DeadLetter(
    Entry entry,
    DeathHistory.Reason reason,
    long afterBatch,
    ConcurrentLinkedQueue<DeadLetter> line) {
  private static final Logger log = LoggerFactory.getLogger(DeadLetter.class);
  private static final long RETRY_MILLIS = 1000;

  /** One dead letter can cause the next, along a chain of any length; this keeps the stack flat. */
  private static final ThreadLocal<@Nullable ArrayDeque<DeadLetter>> pending = new ThreadLocal<>();

  /** Not under any queue's lock. */
  static void send(List<DeadLetter> letters) {
    sendAfter(() -> Objects.requireNonNull(pending.get()).addAll(letters));
  }

  /** Runs the work, and only then sends the dead letters that it causes. */
  static void sendAfter(Runnable work) {
    if (pending.get() != null) {
      work.run();
      return;
    }
    ArrayDeque<DeadLetter> own = new ArrayDeque<>();
    pending.set(own);
    try {
      work.run();
    } finally {
      sendAll(own);
    }
  }

  /** A failure must not strand the rest: each of these stands for a letter in some queue's line. */
  private static void sendAll(ArrayDeque<DeadLetter> own) {
    try {
      for (DeadLetter letter = own.poll(); letter != null; letter = own.poll()) {
        try {
          letter.sendFirstInLine();
        } catch (RuntimeException failure) {
          log.error(
              "Cannot send a dead letter of {}; if it is durable, a restart puts it back",
              letter.entry.queue,
              failure);
        }
      }
    } finally {
      pending.remove();
    }
  }

  /** Another thread may hold an earlier one of the same queue, which must not be overtaken. */
  private void sendFirstInLine() {
    Runnable sendFirst =
        () -> {
          synchronized (line) {
            line.remove().send();
          }
        };
    inGroup(() -> entry.queue.host().whileUnchanged(sendFirst));
  }

  private void inGroup(Runnable changes) {
    entry.queue.context().journal().inGroup(changes);
  }

  /** Returns it, for {@link #send(List)}. */
  DeadLetter joinLine() {
    line.add(this);
    return this;
  }

  private void send() {
    Message message = entry.message;
    if (message != null) {
      send(message);
      return;
    }
    LaneRead read =
        new LaneRead(
            entry.lane.id,
            entry.sequence,
            entry.sequence + 1,
            afterBatch,
            () -> 1,
            found -> {
              if (found.isEmpty()) {
                leaveQueue();
              } else {
                inGroup(() -> send(found.getFirst().message()));
              }
            });
    entry.queue.context().store().read(read);
  }

  private void send(Message message) {
    Queue queue = entry.queue;
    QueueSettings settings = queue.settings();
    if (route(message, settings) || !settings.deadLetterAtLeastOnce() || queue.isDeleted()) {
      leaveQueue();
    } else {
      Timers timers = queue.context().timers();
      timers.newTimer(() -> send(List.of(joinLine()))).runBy(timers.nowMillis() + RETRY_MILLIS);
    }
  }

  private boolean route(Message message, QueueSettings settings) {
    Queue queue = entry.queue;
    String exchange = settings.deadLetterExchange();
    if (exchange == null) {
      return true;
    }
    String ownKey = settings.deadLetterRoutingKey();
    List<String> keys = new ArrayList<>();
    keys.add(ownKey != null ? ownKey : message.address().routingKey());
    if (ownKey == null) {
      keys.addAll(message.copyKeys("CC"));
      keys.addAll(message.copyKeys("BCC"));
    }
    long now = queue.context().timers().nowMillis();
    DeathHistory history = new DeathHistory(message, queue.name(), reason, now);
    Message letter = history.letterTo(Address.of(exchange, keys.getFirst()), ownKey != null);
    return queue
        .host()
        .deadLetter(letter, keys, target -> !history.wouldCycleThrough(target.name()));
  }

  private void leaveQueue() {
    entry.queue.deadLettered(entry);
  }
}
