package io.warrenmq.client;

import java.lang.reflect.Type;

/** Turns payloads into messages and back. It is called from many threads at once. */
public interface MessageConverter {
  /**
   * Makes the message for a payload.
   *
   * @throws ConversionException if it cannot
   */
  Message toMessage(Object payload);

  /**
   * Builds the type that the receiver declared; never null.
   *
   * @throws ConversionException if it cannot
   */
  Object fromMessage(Message message, Type type);

  /**
   * The default: {@code byte[]} as it is, {@code String} as UTF-8 text and all else as JSON, whose
   * unknown fields are skipped. No header ever chooses a class.
   */
  static MessageConverter json() {
    return new JsonConverter(JsonConverter::defaultMapper);
  }

  /** The same as {@link #json()}, with the application's own mapper. */
  static MessageConverter json(tools.jackson.databind.ObjectMapper mapper) {
    return new JsonConverter(() -> mapper);
  }
}
