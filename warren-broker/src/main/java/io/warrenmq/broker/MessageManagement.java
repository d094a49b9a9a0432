package io.warrenmq.broker;

import static io.warrenmq.broker.Translation.refusing;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.warrenmq.broker.BrokerException.Reason;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.connection.Services;
import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Properties;
import io.warrenmq.broker.protocol.Property;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Browser;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.queue.Publication;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.routing.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages of one virtual host, with the guarantees of {@link Management}. */
public final class MessageManagement {
  private static final long BYTES_AT_ONCE = 64 << 20;
  private static final long UNSYNCED_REPLAY_BYTES = 1 << 20;
  private static final int PASSED_OVER = 10_000;

  /** What becomes of messages that were taken. */
  public enum Settlement {
    ACKNOWLEDGE,
    /** Back in their places, as redelivered. */
    REQUEUE,
    /** To the dead-letter exchange if there is one, else dropped. */
    REJECT
  }

  /** Puts a message into one queue, as if it had been published with this exchange and key. */
  public record Replay(
      String queue, String exchange, String routingKey, Set<String> droppedHeaders) {}

  private final Node node;
  private final Services services;
  private final Session session;

  MessageManagement(Node node, Session session) {
    this.node = node;
    this.services = node.services;
    this.session = session;
  }

  /**
   * Returns whether the message reached a queue, when a publisher would get its confirm.
   *
   * @param properties under the protocol's names, such as {@code delivery_mode} and {@code headers}
   */
  public boolean publish(
      String exchange, String routingKey, Map<String, ?> properties, byte[] body) {
    requireNoAlarm();
    boolean routed =
        refusing(() -> {
          session.requireMayPublish(exchange);
          Message message = compose(exchange, routingKey, properties(properties), body);
          Queue[] queues = session.route(message).queues();
          enqueue(message, queues);
          return queues.length > 0;
        });
    node.awaitSync();
    return routed;
  }

  private Properties properties(Map<String, ?> named) {
    Properties properties = Properties.NONE;
    for (Map.Entry<String, Field> given : Translation.table(named).fields().entrySet()) {
      Property property =
          Stream.of(Property.values())
              .filter(known -> known.name().equalsIgnoreCase(given.getKey()))
              .findFirst()
              .orElseThrow(
                  () -> PRECONDITION_FAILED.error("there is no property '%s'", given.getKey()));
      properties = properties.with(property, given.getValue());
    }
    session.access().requireMaySendAs(properties.text(Property.USER_ID));
    return properties;
  }

  private Message compose(String exchange, String key, Properties properties, byte[] body) {
    services.requireMessageFits(body.length);
    Address address = Address.of(Wire.requireShortString(exchange), Wire.requireShortString(key));
    return Message.of(address, properties, body, services.clock().millis());
  }

  private void enqueue(Message message, Queue... queues) {
    Publication publication = new Publication(services.journal());
    publication.publish(message, queues);
    if (publication.rejected()) {
      throw new BrokerException(Reason.UNAVAILABLE, "a full queue refused the message");
    }
  }

  private void requireNoAlarm() {
    String alarm = services.alarms().reason();
    if (alarm != null) {
      throw new BrokerException(Reason.UNAVAILABLE, "publishers are blocked: " + alarm);
    }
  }

  /**
   * A queue's first ready messages, up to 64 MiB of them. They stay where they are. An exclusive
   * queue is closed only to the view of {@link VirtualHostManagement#as a user}.
   */
  public List<QueuedMessage> browse(String queue, int limit) {
    boolean everyRight = session.access().user().equals(services.users().owner());
    Queue found = everyRight ? session.host().findQueue(queue) : null;
    return Browser.browse(found != null ? found : toRead(queue), limit, BYTES_AT_ONCE).stream()
        .map(seen -> new QueuedMessage(seen.message(), seen.redelivered()))
        .toList();
  }

  /** Takes a queue's first ready messages, up to 64 MiB of them, as {@code basic.get} does. */
  public List<QueuedMessage> take(String queue, int limit, Settlement settlement) {
    Queue source = toRead(queue);
    List<Entry> entries = new ArrayList<>();
    List<QueuedMessage> messages = new ArrayList<>();
    Outcome outcome = Outcome.REQUEUE;
    try {
      for (long bytes = 0; entries.size() < limit && bytes < BYTES_AT_ONCE; ) {
        Entry entry = next(source);
        if (entry == null) {
          break;
        }
        entries.add(entry);
        Message message = entry.send();
        messages.add(new QueuedMessage(message, entry.redelivered()));
        bytes += message.bodySize();
      }
      outcome =
          switch (settlement) {
            case ACKNOWLEDGE -> Outcome.ACK;
            case REQUEUE -> Outcome.REQUEUE;
            case REJECT -> Outcome.REJECT;
          };
    } finally {
      outcome.settle(entries);
    }
    node.awaitSync();
    return messages;
  }

  /** Deletes the ready messages, and returns their number. */
  public long purge(String queue) {
    long count = toRead(queue).purge();
    node.awaitSync();
    return count;
  }

  /**
   * Moves chosen messages to other queues, each atomically, and returns their number. It looks at
   * those that are ready at the start, until it has moved {@code limit} or passed over 10,000. One
   * that is not chosen, or whose queue is gone, stays as it was.
   */
  public long replay(String queue, long limit, Function<QueuedMessage, Optional<Replay>> choice) {
    Queue source = toRead(queue);
    List<Entry> staying = new ArrayList<>();
    long moved = 0;
    long unsyncedBytes = 0;
    try {
      for (long left = source.stats().ready();
          left > 0 && moved < limit && staying.size() < PASSED_OVER;
          left--) {
        requireNoAlarm();
        Entry entry = next(source);
        if (entry == null) {
          break;
        }
        staying.add(entry);
        Message message = entry.send();
        Replay replay = choice.apply(new QueuedMessage(message, entry.redelivered())).orElse(null);
        if (replay != null && refusing(() -> move(entry, message, replay))) {
          staying.removeLast();
          moved++;
          unsyncedBytes += message.content().length;
        }
        if (unsyncedBytes > UNSYNCED_REPLAY_BYTES) {
          node.awaitSync();
          unsyncedBytes = 0;
        }
      }
    } finally {
      staying.forEach(Entry::unsee);
      Outcome.REQUEUE.settle(staying);
    }
    node.awaitSync();
    return moved;
  }

  private boolean move(Entry entry, Message message, Replay replay) {
    // It takes the right to reach any queue, and the right to use the exchange that it names.
    for (String exchange : List.of("", replay.exchange)) {
      Resource resource = Resource.exchange(exchange, session.host().name());
      session.access().require(Permission.Kind.WRITE, resource);
    }
    Queue target = session.host().findQueue(replay.queue);
    if (target == null) {
      return false;
    }
    FieldTable headers = message.properties().headers();
    for (String dropped : replay.droppedHeaders) {
      headers = headers.without(dropped);
    }
    Properties properties = message.properties().with(Property.HEADERS, headers);
    Message copy = compose(replay.exchange, replay.routingKey, properties, message.copyOfBody());
    return services
        .journal()
        .atomically(() -> {
          enqueue(copy, target);
          if (target.isDeleted()) {
            return false;
          }
          Outcome.ACK.settle(List.of(entry));
          return true;
        });
  }

  private Queue toRead(String queue) {
    return refusing(() -> session.queueToRead(queue));
  }

  private @Nullable Entry next(Queue queue) {
    while (true) {
      CompletableFuture<Boolean> read = new CompletableFuture<>();
      Queue.Got got =
          refusing(() -> Optional.ofNullable(queue.get(false, () -> read.complete(true))))
              .orElse(null);
      if (got != null) {
        return got.entry();
      }
      node.await(read, "the message is not read yet");
    }
  }
}
