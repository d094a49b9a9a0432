package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Connection;
import io.warrenmq.client.Binding;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.ReturnedMessage;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.WarrenException;
import io.warrenmq.client.spi.Outgoing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Delays messages on a broker without plugins. A delay is a binary number of ticks, and each digit
 * has a queue whose messages all expire after the same time, so none waits behind a longer one.
 * Headers steer a message through the queues of its digits, and its routing key stays as it is.
 *
 * <p>The queues are quorum queues that dead-letter at least once, so that no step can drop a
 * message.
 */
final class DelayRoutes {
  private static final long TICK_MILLIS = 125;
  private static final String PREFIX = "warren.delay.";
  private static final String HEADER = "warren-delay-";
  private static final String TARGET = HEADER + "to";
  private static final String TO_EXCHANGE = "exchange:";
  private static final Exchange DUE = Exchange.headers(PREFIX + "due");

  /**
   * A message with no route would block its queue; this gives one to those whose target is gone.
   */
  private static final Queue SINK = Queue.quorum(PREFIX + "sink").messageTtl(Duration.ZERO);

  private final AmqpAdmin admin;
  private final Link link;
  private final Map<Declarable, Connection> declaredOn = new ConcurrentHashMap<>();

  // Guarded by this.
  private List<Waiting> waiting = new ArrayList<>();
  private boolean working;

  DelayRoutes(AmqpAdmin admin, Link link) {
    this.admin = admin;
    this.link = link;
  }

  /** Declares the message's way, which blocks. */
  Publication route(Outgoing outgoing) {
    return route(outgoing, new HashSet<>());
  }

  /** The same on another thread, in the order of the calls. */
  synchronized void routeLater(Outgoing outgoing, Consumer<Publication> then) {

    waiting.add(new Waiting(outgoing, then));
    if (!working) {
      working = true;
      link.inBackground(this::work);
    }
  }

  /** Removes what the way left on a message, and returns the exchange that its sender named. */
  static String removeTraces(Map<String, @Nullable Object> headers, String exchange) {
    if (!(headers.get(TARGET) instanceof String target)) {
      return exchange;
    }
    headers.keySet().removeIf(name -> name.startsWith(HEADER));
    for (String death : List.of("x-first-death-", "x-last-death-")) {
      if (isOurs(headers.get(death + "queue"))) {
        headers.keySet().removeIf(name -> name.startsWith(death));
      }
    }
    if (headers.remove("x-death") instanceof List<?> deaths) {
      List<?> others =
          deaths.stream()
              .filter(death -> !(death instanceof Map<?, ?> table && isOurs(table.get("queue"))))
              .toList();
      if (!others.isEmpty()) {
        headers.put("x-death", others);
      }
    }
    if (!isOurs(exchange)) {
      return exchange;
    }
    return target.startsWith(TO_EXCHANGE)
            && target.getBytes(UTF_8).length <= TO_EXCHANGE.length() + 255
        ? target.substring(TO_EXCHANGE.length())
        : "";
  }

  private void work() {
    for (List<Waiting> batch = takeWaiting(); !batch.isEmpty(); batch = takeWaiting()) {
      Set<Binding> bound = new HashSet<>();
      for (Waiting entry : batch) {
        while (!entry.outgoing.isDone()
            && !Thread.currentThread().isInterrupted()
            && !tryRoute(entry, bound)) {
          LockSupport.parkNanos(MILLISECONDS.toNanos(TICK_MILLIS));
        }
      }
    }
  }

  private boolean tryRoute(Waiting entry, Set<Binding> bound) {
    try {
      entry.then.accept(route(entry.outgoing, bound));
    } catch (ConnectionException _) {
      return false;
    } catch (WarrenException e) {
      entry.outgoing.failed(e);
    } catch (RuntimeException e) {
      entry.outgoing.failed(
          new RefusedException(
              "Cannot delay a message to " + entry.outgoing.destination() + ": " + e.getMessage(),
              e));
    }
    return true;
  }

  private synchronized List<Waiting> takeWaiting() {
    List<Waiting> batch = waiting;
    waiting = new ArrayList<>();
    working = !batch.isEmpty();
    return batch;
  }

  private Publication route(Outgoing outgoing, Set<Binding> bound) {
    Message original = outgoing.message();
    if (original.expiration() != null
        || original.header("CC") != null
        || original.header("BCC") != null) {
      throw new UnsupportedFeatureException(
          "AMQP", "a delay together with an expiration, CC or BCC");
    }
    long ticks = (outgoing.delay().toNanos() - 1) / MILLISECONDS.toNanos(TICK_MILLIS) + 1;
    int top = 63 - Long.numberOfLeadingZeros(ticks);
    Message.Builder message = original.toBuilder();
    try {
      declareOnce(DUE, SINK, Binding.of(SINK, DUE, ""));
      message.header(TARGET, bindTarget(outgoing, bound));
      for (int digit = 0; digit <= top; digit++) {
        declareOnce(exchange(digit));
        if ((ticks >> digit & 1) == 1) {
          // A millisecond more, as the broker rounds the time of arrival down.
          Queue queue =
              expiring(name(digit), Duration.ofMillis((TICK_MILLIS << digit) + 1), below(digit));
          declareOnce(queue, Binding.of(queue, exchange(digit), "").argument(HEADER + digit, true));
          message.header(HEADER + digit, true);
        }
      }
    } catch (TopologyException e) {
      if (outgoing.destination().isQueue() && AmqpErrors.isNotFound(e)) {
        return withoutQueue(outgoing);
      }
      throw new RefusedException(
          "Cannot delay a message to " + outgoing.destination() + ". " + e.getMessage(), e);
    }
    return new Publication(
        outgoing, exchange(top).key(outgoing.destination().routingKey()), message.build(), true);
  }

  /**
   * Ends the send as one without a delay would end. A publication whose send has ended is never
   * written.
   */
  private static Publication withoutQueue(Outgoing outgoing) {
    if (outgoing.mandatory()) {
      outgoing.failed(
          new UnroutableException(
              new ReturnedMessage(
                  outgoing.message(),
                  AMQP.NO_ROUTE,
                  "NO_ROUTE",
                  "",
                  outgoing.destination().routingKey())));
    } else {
      outgoing.confirmed(null);
    }
    return Publication.of(outgoing);
  }

  /**
   * Binds for each batch, not once: a binding goes with its target, which may have been deleted and
   * declared again.
   */
  private String bindTarget(Outgoing outgoing, Set<Binding> bound) {
    Destination to = outgoing.destination();
    String label;
    Declarable target;
    if (to.isQueue()) {
      label = "queue:" + to.routingKey();
      target = Queue.existing(to.routingKey());
    } else if (outgoing.mandatory()) {
      // Nobody can be told that it is unroutable once it is due, so it stays here until the
      // exchange has a route.
      label = "held:" + to.exchange();
      target =
          expiring(
              PREFIX + "held." + to.exchange(), Duration.ZERO, Exchange.existing(to.exchange()));
    } else {
      label = TO_EXCHANGE + to.exchange();
      target = Exchange.existing(to.exchange());
    }
    Binding binding = new Binding(target, DUE, "", Map.of(TARGET, label));
    if (!bound.contains(binding)) {
      if (!to.isQueue()) {
        admin.declare(Exchange.existing(to.exchange()));
        admin.declare(target);
      }
      admin.declare(binding);
      bound.add(binding);
    }
    return label;
  }

  private void declareOnce(Declarable... topology) {
    Connection connection = link.connection();
    for (Declarable declarable : topology) {
      if (connection != null && !connection.equals(declaredOn.get(declarable))) {
        admin.declare(declarable);
        declaredOn.put(declarable, connection);
      }
    }
  }

  private static Queue expiring(String name, Duration ttl, Exchange then) {
    return Queue.quorum(name)
        .messageTtl(ttl)
        .deadLetterTo(then)
        .argument("x-dead-letter-strategy", "at-least-once")
        .argument("x-overflow", "reject-publish");
  }

  private static Exchange exchange(int digit) {
    return Exchange.headers(name(digit)).alternate(below(digit));
  }

  private static Exchange below(int digit) {
    return digit == 0 ? DUE : Exchange.existing(name(digit - 1));
  }

  private static String name(int digit) {
    return PREFIX + (TICK_MILLIS << digit) + "ms";
  }

  private static boolean isOurs(@Nullable Object name) {
    return name instanceof String text && text.startsWith(PREFIX);
  }

  private record Waiting(Outgoing outgoing, Consumer<Publication> then) {}
}
