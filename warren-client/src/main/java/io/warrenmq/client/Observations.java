package io.warrenmq.client;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.Objects;

/** Micrometer observations of sends and handlers, with trace context in message headers. */
final class Observations {
  private final ObservationRegistry registry;

  Observations(ObservationRegistry registry) {
    this.registry = registry;
  }

  /** Starts the observation of a send, whose handlers write their context into {@code message}. */
  Observation send(Destination destination, Message.Builder message) {
    if (registry.isNoop()) {
      return Observation.NOOP;
    }
    SenderContext<Message.Builder> context =
        new SenderContext<>((_, key, value) -> message.header(key, value));
    context.setCarrier(message);
    // Queue names and routing keys may be generated, so they cannot be tags of a metric.
    return Observation.createNotStarted("warren.send", () -> context, registry)
        .contextualName("send " + (destination.isQueue() ? "queue" : destination.exchange()))
        .lowCardinalityKeyValue("exchange", destination.exchange())
        .highCardinalityKeyValue("routing.key", destination.routingKey())
        .start();
  }

  /** Starts the observation of a handler. */
  Observation handle(Queue queue, Message message) {
    if (registry.isNoop()) {
      return Observation.NOOP;
    }
    ReceiverContext<Message> context =
        new ReceiverContext<>((carrier, key) -> Objects.toString(carrier.header(key), null));
    context.setCarrier(message);
    String name = queue.brokerNamed() ? "temporary" : queue.name();
    return Observation.createNotStarted("warren.handle", () -> context, registry)
        .contextualName("handle " + name)
        .lowCardinalityKeyValue("queue", name)
        .highCardinalityKeyValue("message.id", requireNonNullElse(message.messageId(), ""))
        .start();
  }
}
