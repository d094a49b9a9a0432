package io.warrenmq.client;

import io.warrenmq.client.spi.Puller;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Takes single messages for a template. */
record Receiver(Core core, MessageTemplate.Builder settings) {

  <T> Optional<T> receive(
      Queue queue, Duration timeout, TypeRef<T> type, @Nullable Responder<? super T> responder) {
    Limits.checkDuration("timeout", timeout);
    Scope scope = core.scope.get();
    try (Puller puller = scope == null ? core.transport.pull(queue) : scope.session.pull(queue)) {
      return puller
          .next(timeout)
          .map(incoming -> {
            Message message = Headers.restore(incoming.message());
            T payload;
            try {
              payload = type.read(settings.afterReceive.postProcess(message), settings.converter);
            } catch (RuntimeException e) {
              if (scope != null && scope.transactional) {
                // The rollback returns it to its queue.
                throw e;
              }
              Destination parked =
                  Deadline.join(new Parking(core, queue).park(message, Headers.describe(e)));
              incoming.ack();
              throw new ConversionException(e.getMessage() + ". It was parked at " + parked, e);
            }
            if (responder != null) {
              respond(responder, payload, message);
            }
            incoming.ack();
            return payload;
          });
    }
  }

  private <T> void respond(Responder<? super T> responder, T payload, Message request) {
    Object result;
    try {
      result = responder.respond(payload);
      if (result instanceof CompletionStage<?> stage) {
        result = stage.toCompletableFuture().get();
      }
    } catch (Exception e) {
      throw unchecked("The responder", e);
    }
    if (result == null) {
      return;
    }
    String replyTo = request.replyTo();
    if (replyTo == null) {
      throw new WarrenException("Cannot reply to " + request + ": it has no replyTo", null);
    }
    new Sender(core, settings)
        .send(
            core.transport.replyDestination(replyTo),
            Replies.answer(request, result, settings.converter),
            Replies.OPTIONS);
  }

  static RuntimeException unchecked(String what, Exception failure) {
    if (failure instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new WarrenException(what + " failed: " + Headers.describe(failure), failure);
  }
}
