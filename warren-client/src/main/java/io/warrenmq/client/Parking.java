package io.warrenmq.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sets aside the failed messages of one queue. */
final class Parking {
  private static final String SUFFIX = ".parked";

  private final Core core;
  private final Queue source;
  private volatile boolean declared;

  Parking(Core core, Queue source) {
    this.core = core;
    this.source = core.topology.known(source);
  }

  /**
   * Sends a copy, and completes with where it went once that is confirmed. It may block to declare.
   */
  CompletableFuture<Destination> park(Message message, String reason) {
    Message copy = Headers.forParking(message, source.name(), reason);
    String exchange = deadLetterExchange();
    if (exchange == null) {
      return parkInOwnQueue(copy);
    }
    String key =
        source.arguments().get(Queue.DEAD_LETTER_KEY) instanceof String fixed
            ? fixed
            : Headers.arrivalOf(message).sentTo().routingKey();
    // A dead-letter route that leads nowhere must not swallow the message.
    return send(new Destination(exchange, key), copy)
        .exceptionallyComposeAsync(
            failure ->
                failure.getCause() instanceof RefusedException
                    ? parkInOwnQueue(copy)
                    : CompletableFuture.failedFuture(failure),
            core.threads::callback);
  }

  /** The queues that may hold this queue's parked messages. */
  List<Queue> holders() {
    Map<String, Queue> holders = new LinkedHashMap<>();
    String exchange = deadLetterExchange();
    if (exchange != null) {
      core.topology.boundTo(exchange).forEach(queue -> holders.put(queue.name(), queue));
      if (exchange.isEmpty()
          && source.arguments().get(Queue.DEAD_LETTER_KEY) instanceof String name) {
        holders.put(name, Queue.existing(name));
      }
    }
    holders.remove(source.name());
    Queue own = ownQueue();
    holders.put(own.name(), own);
    return List.copyOf(holders.values());
  }

  /** Only a declaration that the broker has matched proves that the queue has this route. */
  private @Nullable String deadLetterExchange() {
    return source.mode() == Declarable.Mode.CREATE_OR_MATCH
            && source.arguments().get(Queue.DEAD_LETTER_EXCHANGE) instanceof String name
        ? name
        : null;
  }

  private CompletableFuture<Destination> parkInOwnQueue(Message copy) {
    Queue queue = ownQueue();
    try {
      if (!declared) {
        core.transport.declare(queue);
        declared = true;
      }
    } catch (WarrenException e) {
      return CompletableFuture.failedFuture(e);
    }
    return send(queue.destination(), copy).whenComplete((_, failure) -> declared = failure == null);
  }

  private CompletableFuture<Destination> send(Destination destination, Message copy) {
    return core.sendOwn(destination, copy, SendOptions.defaults()).thenApply(_ -> destination);
  }

  private Queue ownQueue() {
    String name = parkedName(source.name());
    // Listing hands messages back, and a quorum queue by default drops what is handed back 20
    // times.
    if (source.exclusive()) {
      return Queue.exclusive(name);
    }
    return ("quorum".equals(source.arguments().get(Queue.TYPE))
            ? Queue.quorum(name).argument("x-delivery-limit", -1)
            : Queue.durable(name).argument(Queue.TYPE, "classic"))
        .orExisting();
  }

  /** A name with no room for the suffix gives way to a digest of itself. */
  private static String parkedName(String queue) {
    byte[] bytes = queue.getBytes(UTF_8);
    return (bytes.length + SUFFIX.length() > Limits.SHORT_TEXT_BYTES
            ? UUID.nameUUIDFromBytes(bytes).toString()
            : queue)
        + SUFFIX;
  }
}
