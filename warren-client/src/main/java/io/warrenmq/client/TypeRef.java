package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * A payload type with its generics, as in {@code new TypeRef<List<Order>>() {}}.
 *
 * @param <T> the type
 */
public class TypeRef<T> {
  private final Type type;

  /** Captures the type argument of an anonymous subclass. */
  protected TypeRef() {
    if (!(getClass().getGenericSuperclass() instanceof ParameterizedType parent)) {
      throw new IllegalArgumentException(
          "A TypeRef needs a type argument, as in new TypeRef<List<Order>>() {}");
    }
    type = parent.getActualTypeArguments()[0];
  }

  private TypeRef(Type type) {
    this.type = type;
  }

  public static <T> TypeRef<T> of(Class<T> type) {
    return new TypeRef<>(type);
  }

  /** For a type that is known only at run time, such as that of a method's parameter. */
  public static TypeRef<Object> of(Type type) {
    return new TypeRef<>(type);
  }

  public final Type type() {
    return type;
  }

  /** Converts a message to this type; a {@link Message} is wanted as it is. */
  @SuppressWarnings("unchecked") // A converter builds the type that it is asked for.
  final T read(Message message, MessageConverter converter) {
    try {
      return (T)
          (type == Message.class
              ? message
              : requireNonNull(
                  converter.fromMessage(message, type), "the converter returned null"));
    } catch (ConversionException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new ConversionException(
          "Cannot read " + message + " as " + type.getTypeName() + ": " + e, e);
    }
  }
}
