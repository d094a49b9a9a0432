package io.warrenmq.broker.queue;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.FieldTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subscription to a queue. The queue sets messages aside for it, and its channel takes them. */
public final class Consumer {
  private static final int QUORUM_DEFAULT_PREFETCH = 2000;

  /** The channel's side. It is called on any thread, with no queue's lock held. */
  public interface Sink {
    /** Messages wait to be taken. Not called again until they have been. */
    void ready();

    /** The queue was deleted. */
    void cancelled();
  }

  /** What the client asked for. A prefetch of 0 is no limit. */
  public record Options(
      String tag, boolean noAck, boolean exclusive, int prefetch, FieldTable arguments) {}

  private final Queue queue;
  private final Options options;
  private final int prefetch;
  private final boolean quorum;
  final long priority;
  final SharedPrefetch shared;
  final Sink sink;

  // The queue's lock guards the rest.
  private List<Entry> outbox = new ArrayList<>();
  private long outboxBytes;
  int unacked;
  boolean subscribed;
  boolean inTurn;

  /**
   * It lost its turn to its channel's limit. The channel resumes it once a method or a commit has
   * had its whole effect, so that every requeued message is back in its place first.
   */
  boolean awaitsChannel;

  /** Links those that one operation on the queue has to wake. */
  @Nullable Consumer nextToWake;

  public Consumer(Queue queue, Options options, SharedPrefetch shared, Sink sink) {
    this.queue = queue;
    this.options = options;
    this.shared = shared;
    this.quorum = queue.settings().quorum();
    this.sink = sink;
    this.priority = options.arguments.number("x-priority", 0);
    int unlimited = quorum ? QUORUM_DEFAULT_PREFETCH : Limits.UNACKED_PER_CONSUMER;
    this.prefetch = options.prefetch > 0 ? options.prefetch : unlimited;
  }

  public Queue queue() {
    return queue;
  }

  public Options options() {
    return options;
  }

  public Sink sink() {
    return sink;
  }

  boolean hasRoom() {
    return outboxBytes < Limits.CONSUMER_BUFFER_BYTES
        && (options.noAck || unacked < prefetch)
        && !channelIsFull();
  }

  /** As in RabbitMQ, a channel at its limit stops a consumer without acknowledgements too. */
  boolean channelIsFull() {
    return !quorum && !shared.hasRoom();
  }

  /** A quorum queue ignores a channel's limit that was set after the subscription. */
  boolean sharesPrefetch() {
    return shared.isLimited() && !options.noAck() && !quorum;
  }

  /** In a quorum queue, a consumer loses its place the moment that its prefetch is used up. */
  boolean losesTurn() {
    return quorum && unacked >= prefetch && !options.noAck();
  }

  /** Returns whether the outbox was empty, so that the channel must be told. */
  boolean setAside(Entry entry) {
    unacked++;
    outboxBytes += entry.weight();
    outbox.add(entry);
    return outbox.size() == 1;
  }

  List<Entry> swapOutbox(List<Entry> empty) {
    List<Entry> full = outbox;
    outbox = empty;
    outboxBytes = 0;
    return full;
  }
}
