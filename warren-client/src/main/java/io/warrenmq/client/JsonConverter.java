package io.warrenmq.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Bytes, text and JSON. */
final class JsonConverter implements MessageConverter {
  private static final String JSON = "application/json";
  private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([^\";\\s]+)");

  private final Supplier<ObjectMapper> mapper;
  private final Map<Type, ObjectReader> readers = new ConcurrentHashMap<>();

  JsonConverter(Supplier<ObjectMapper> mapper) {
    this.mapper = mapper;
  }

  static ObjectMapper defaultMapper() {
    return DefaultMapper.INSTANCE;
  }

  @Override
  public Message toMessage(Object payload) {
    if (payload instanceof byte[] bytes) {
      return Message.builder(bytes).contentType("application/octet-stream").build();
    }
    if (payload instanceof String text) {
      return Message.builder(text.getBytes(UTF_8)).contentType("text/plain").build();
    }
    try {
      return Message.builder(mapper.get().writeValueAsBytes(payload)).contentType(JSON).build();
    } catch (JacksonException e) {
      throw new ConversionException(
          "Cannot write " + payload.getClass().getName() + " as JSON: " + e.getMessage(), e);
    }
  }

  @Override
  public Object fromMessage(Message message, Type type) {
    if (type == byte[].class) {
      return message.body();
    }
    try {
      if (type == String.class && !isJsonString(message)) {
        return charsetOf(message).newDecoder().decode(ByteBuffer.wrap(message.body())).toString();
      }
      Object value = readers.computeIfAbsent(type, this::readerFor).readValue(message.body());
      if (value == null) {
        throw new ConversionException("Cannot read JSON null as " + type.getTypeName(), null);
      }
      return value;
    } catch (JacksonException | CharacterCodingException | IllegalArgumentException e) {
      throw new ConversionException(
          "Cannot read " + message + " as " + type.getTypeName() + ": " + e.getMessage(), e);
    }
  }

  private ObjectReader readerFor(Type type) {
    return mapper.get().readerFor(mapper.get().constructType(type));
  }

  /** Spring's JSON converter sends a String in quotes. */
  private static boolean isJsonString(Message message) {
    String contentType = message.contentType();
    return contentType != null
        && contentType.startsWith(JSON)
        && message.body().length > 0
        && message.body()[0] == '"';
  }

  /** The content type may name a charset; Spring AMQP puts it in the content encoding instead. */
  private static Charset charsetOf(Message message) {
    Matcher named = CHARSET.matcher(requireNonNullElse(message.contentType(), ""));
    String name = named.find() ? named.group(1) : message.contentEncoding();
    return name == null || name.isEmpty() ? UTF_8 : Charset.forName(name);
  }

  /** Loads Jackson on first use, which programs that move only bytes and text never pay for. */
  private static final class DefaultMapper {
    static final ObjectMapper INSTANCE =
        JsonMapper.builder().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();
  }
}
