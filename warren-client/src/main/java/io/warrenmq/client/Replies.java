package io.warrenmq.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/** Makes the messages that answer requests. */
final class Replies {
  /** A caller who has gone is no failure of the responder's. */
  static final SendOptions OPTIONS = SendOptions.defaults().mandatory(false);

  private Replies() {}

  static Message toMessage(Object payload, MessageConverter converter) {
    return requireNonNull(payload, "payload") instanceof Message message
        ? message
        : converter.toMessage(payload);
  }

  static Message answer(Message request, Object result, MessageConverter converter) {
    // Without a correlation id the message id stands in, as Spring AMQP's callers expect.
    String id = request.correlationId() != null ? request.correlationId() : request.messageId();
    return toMessage(result, converter).toBuilder().correlationId(id).replyTo(null).build();
  }

  static Message error(Message request, String reason, MessageConverter converter) {
    return answer(
        request,
        Message.builder(reason.getBytes(UTF_8))
            .contentType("text/plain")
            .header(Headers.ERROR, reason)
            .build(),
        converter);
  }
}
