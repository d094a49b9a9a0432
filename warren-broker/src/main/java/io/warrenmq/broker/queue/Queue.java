package io.warrenmq.broker.queue;

import static io.warrenmq.broker.protocol.ReplyCode.ACCESS_REFUSED;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_IMPLEMENTED;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;
import static io.warrenmq.broker.protocol.ReplyCode.RESOURCE_LOCKED;

import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.store.StoredMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue as any thread may use it. Each operation changes the {@link Dispatcher} under a short
 * lock, and only after releasing that wakes consumers, reads from disk or sends dead letters.
 */
public final class Queue {
  /** The answer to a {@code basic.get}: no entry if the queue is empty. */
  public record Got(@Nullable Entry entry, long remaining) {}

  private final long id;
  private final QueueDeclaration declaration;
  private final QueueHost host;
  private final QueueContext context;
  private final ReentrantLock lock = new ReentrantLock();
  private final Dispatcher dispatcher;
  private final Timers.Timer timer;
  private final Lease lease;
  private volatile QueueSettings settings;
  private volatile boolean deleted;

  private List<Runnable> waitingGets = List.of();

  private long reportedWeight;

  public Queue(
      long id,
      QueueDeclaration declaration,
      QueueSettings settings,
      QueueHost host,
      QueueContext context) {
    this.id = id;
    this.declaration = declaration;
    this.settings = settings;
    this.host = host;
    this.context = context;
    this.dispatcher = new Dispatcher(this, context, id, declaration.durable(), settings);
    this.timer = context.timers().newTimer(this::onTimer);
    this.lease = new Lease(this, dispatcher.consumers, context.timers(), timer);
  }

  public long id() {
    return id;
  }

  public String name() {
    return declaration.name();
  }

  public Resource resource() {
    return Resource.queue(name(), host.name());
  }

  public QueueDeclaration declaration() {
    return declaration;
  }

  public QueueSettings settings() {
    return settings;
  }

  public boolean isDeleted() {
    return deleted;
  }

  QueueHost host() {
    return host;
  }

  QueueContext context() {
    return context;
  }

  /** Takes up the messages that the store held for it at the start. */
  public void recover() {
    change(dispatcher.backlog::recover);
  }

  /** For a policy. Type, priorities and single active consumer must stay as they are. */
  public void reconfigure(QueueSettings changed) {
    settings = changed;
    touch();
  }

  void publish(Message message, Publication publication) {
    lock.lock();
    try {
      if (!deleted) {
        dispatcher.publish(message, publication);
      }
    } finally {
      advanceAndUnlock();
    }
  }

  /**
   * Returns null if the message must be read from disk first; {@code retry} runs once it has been.
   */
  public @Nullable Got get(boolean noAck, Runnable retry) {
    lock.lock();
    try {
      requireAlive();
      if (settings.quorum() && settings.singleActiveConsumer()) {
        throw RESOURCE_LOCKED.error(
            "cannot obtain access to locked %s. basic.get operations are not supported by"
                + " <<\"quorum\">> queues with single active consumer",
            resource());
      }
      lease.renew();
      dispatcher.advance(false);
      if (dispatcher.backlog.count() == 0) {
        return new Got(null, 0);
      }
      Entry entry = dispatcher.get(noAck);
      if (entry == null) {
        waitingGets = new ArrayList<>(waitingGets);
        waitingGets.add(retry);
        return null;
      }
      // What has expired behind it is not counted, except that a quorum queue has not looked yet.
      if (noAck || !settings.quorum()) {
        dispatcher.advance(false);
      }
      return new Got(entry, dispatcher.backlog.count());
    } finally {
      advanceAndUnlock();
    }
  }

  public void subscribe(Consumer consumer) {
    QueueArguments.checkConsumer(consumer.options().arguments(), declaration, resource());
    if (settings.quorum() && consumer.shared.isLimited()) {
      throw NOT_IMPLEMENTED.error("%s does not support global qos", resource());
    }
    change(() -> {
      requireAlive();
      if (dispatcher.consumers.excludes(consumer)) {
        throw ACCESS_REFUSED.error("%s in exclusive use", resource());
      }
      dispatcher.consumers.add(consumer);
    });
  }

  /** Swaps an empty list for the messages set aside. Only after {@link Consumer.Sink#ready}. */
  public List<Entry> take(Consumer consumer, List<Entry> empty) {
    lock.lock();
    try {
      return dispatcher.take(consumer, empty);
    } finally {
      advanceAndUnlock();
    }
  }

  /** Looks again at a consumer whose channel's prefetch has room. */
  public void resume(Consumer consumer) {
    change(() -> dispatcher.consumers.resume(consumer));
  }

  void settle(List<Entry> entries, int from, int to, Outcome outcome) {
    lock.lock();
    try {
      for (int i = from; i < to; i++) {
        dispatcher.settle(entries.get(i), outcome);
      }
    } finally {
      advanceAndUnlock();
    }
  }

  /** Ends subscriptions and requeues deliveries in one step, so that nothing overtakes those. */
  public void release(List<Consumer> consumers, List<Entry> unacknowledged) {
    List<Entry> returned = new ArrayList<>(unacknowledged);
    if (settings.quorum()) {
      returned.sort(Comparator.comparing(entry -> entry.consumer == null));
    }
    Runnable requeue = () -> returned.forEach(entry -> dispatcher.settle(entry, Outcome.REQUEUE));
    boolean abandoned =
        compute(() -> {
          consumers.forEach(consumer -> returned.addAll(dispatcher.unsubscribe(consumer)));
          if (!consumers.isEmpty()) {
            lease.renew();
          }
          if (lease.isOver()) {
            return true;
          }
          requeue.run();
          return false;
        });
    if (abandoned) {
      // Deleted first, so that what is given back cannot overflow into dead letters.
      host.deleteIfAbandoned(this);
      change(requeue);
    }
  }

  /** Returns how many messages it removed. Those that are unacknowledged stay. */
  public long purge() {
    return compute(() -> {
      long count = dispatcher.backlog.count();
      dispatcher.backlog.purge();
      return count;
    });
  }

  /** For the virtual host, inside a journal group. Returns how many ready messages it had. */
  public long delete(boolean ifUnused, boolean ifEmpty) {
    if (settings.quorum() && (ifUnused || ifEmpty)) {
      throw NOT_IMPLEMENTED.error(
          "cannot delete %s. queue.delete operations with %s flag set are not supported by quorum"
              + " queues",
          resource(), ifUnused ? "if-unused" : "if-empty");
    }
    List<Consumer> cancelled = new ArrayList<>();
    long count =
        compute(() -> {
          long ready = dispatcher.backlog.count();
          if (ifEmpty && ready > 0) {
            throw PRECONDITION_FAILED.error("%s not empty", resource());
          }
          if (ifUnused && !dispatcher.consumers.isEmpty()) {
            throw PRECONDITION_FAILED.error("%s in use", resource());
          }
          cancelled.addAll(dispatcher.consumers.all());
          erase();
          return ready;
        });
    cancelled.forEach(consumer -> consumer.sink.cancelled());
    return count;
  }

  /** As {@link #delete}, if it is auto-delete or has expired and still nobody uses it. */
  public boolean deleteIfAbandoned() {
    return compute(() -> {
      boolean abandoned = lease.isOver();
      if (abandoned) {
        erase();
      }
      return abandoned;
    });
  }

  private void erase() {
    deleted = true;
    timer.cancel();
    dispatcher.backlog.lanes().forEach(Lane::delete);
  }

  /** Counts as a use for {@code x-expires}, as a declaration does. */
  public QueueStats touch() {
    change(lease::renew);
    return stats();
  }

  private void onTimer() {
    boolean abandoned =
        compute(() -> {
          boolean unused = lease.isOver();
          if (!unused) {
            lease.watch();
          }
          return unused;
        });
    if (abandoned) {
      host.deleteIfAbandoned(this);
    }
  }

  public QueueStats stats() {
    return compute(dispatcher::stats);
  }

  /** Whether the consumer gets messages, or stands by for the single active one. */
  public boolean isActive(Consumer consumer) {
    return compute(() -> dispatcher.consumers.isActive(consumer));
  }

  List<Browser.Part> parts(int limit) {
    return compute(() ->
        dispatcher.backlog.lanes().stream().flatMap(lane -> lane.parts(limit).stream()).toList());
  }

  /** Gives back the memory of its ready messages. */
  public void shed() {
    change(dispatcher.backlog::shed);
  }

  /** For a clean stop, once no consumer is left. */
  public void markUndelivered() {
    if (declaration.durable()) {
      change(() -> dispatcher.backlog.lanes().forEach(Lane::markUndelivered));
    }
  }

  void loaded(Lane lane, Lane.Range range, List<StoredMessage> messages) {
    List<Runnable> retries =
        compute(() -> {
          dispatcher.backlog.loaded(lane, range, messages, this);
          List<Runnable> gets = waitingGets;
          waitingGets = List.of();
          dispatcher.advance(false);
          // It may have been read only for its deadline, which the lane remembers.
          if (gets.isEmpty() && dispatcher.consumers.isEmpty() && context.memory().tight()) {
            dispatcher.backlog.shed();
          }
          return gets;
        });
    retries.forEach(Runnable::run);
  }

  void unload(Entry entry) {
    change(() -> dispatcher.unload(entry));
  }

  void deadLettered(Entry entry) {
    change(() -> dispatcher.deadLettered(entry));
  }

  private void requireAlive() {
    if (deleted) {
      throw resource().notFound();
    }
  }

  private void change(Runnable change) {
    lock.lock();
    try {
      change.run();
    } finally {
      advanceAndUnlock();
    }
  }

  private <T> T compute(Supplier<T> change) {
    lock.lock();
    try {
      return change.get();
    } finally {
      advanceAndUnlock();
    }
  }

  private void advanceAndUnlock() {
    Consumer toWake;
    Runnable load;
    List<DeadLetter> deadLetters;
    long weightChange;
    try {
      timer.runBy(dispatcher.advance(!waitingGets.isEmpty()));
      toWake = dispatcher.consumers.takeToWake();
      load = dispatcher.takeLoad();
      deadLetters = dispatcher.takeDeadLetters();
      weightChange = dispatcher.weight() - reportedWeight;
      reportedWeight += weightChange;
    } finally {
      lock.unlock();
    }
    if (weightChange != 0) {
      context.memory().add(weightChange);
    }
    Consumers.wake(toWake);
    if (load != null) {
      load.run();
    }
    if (deadLetters != null) {
      DeadLetter.send(deadLetters);
    }
  }

  @Override
  public String toString() {
    return resource().toString();
  }
}
