package io.warrenmq.spring;

import io.warrenmq.client.Acknowledgment;
import io.warrenmq.client.Message;
import io.warrenmq.client.Received;
import io.warrenmq.client.WarrenException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedMethod;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.messaging.MessageHeaders;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.Headers;
import org.springframework.messaging.handler.annotation.Payload;
import org.springframework.messaging.handler.annotation.ValueConstants;
import org.springframework.messaging.support.GenericMessage;
import org.springframework.util.Assert;

/** Works out, once, how each parameter of a listener method is made from a message. */
final class ListenerParameters {
  private static final ConversionService CONVERSION =
      ApplicationConversionService.getSharedInstance();

  private final Argument[] arguments;
  private final Attributes attributes;
  private @Nullable Type payloadType;
  private boolean manual;

  /**
   * {@code owner} is the bean's class, which fills in the type variables of an inherited method.
   */
  ListenerParameters(Method method, Class<?> owner, boolean batch, Attributes attributes) {
    this.attributes = attributes;
    // These also have the annotations of the methods that this one overrides.
    MethodParameter[] parameters = new AnnotatedMethod(method).getMethodParameters();
    Assert.isTrue(
        !batch
            || (parameters.length == 1
                && parameters[0].getParameterType().isAssignableFrom(List.class)),
        "with a batchSize it must take one parameter, a List");
    arguments = new Argument[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      checkHonoured(parameters[i]);
      ResolvableType type = ResolvableType.forMethodParameter(method, i, owner);
      arguments[i] = batch ? content(type.getGeneric(0)) : argument(parameters[i], type);
    }
  }

  /** What the converter is to build: nothing, if no parameter needs it. */
  Type payloadType() {
    return payloadType == null ? Message.class : payloadType;
  }

  boolean acknowledgesManually() {
    return manual;
  }

  @Nullable Object[] of(Received<Object> received, @Nullable Acknowledgment acknowledgment) {
    @Nullable Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].of(received, acknowledgment);
    }
    return values;
  }

  @Nullable Object[] of(List<Received<Object>> batch) {
    return new Object[] {batch.stream().map(received -> arguments[0].of(received, null)).toList()};
  }

  private static void checkHonoured(MethodParameter parameter) {
    for (Annotation annotation : parameter.getParameterAnnotations()) {
      String name = annotation.annotationType().getSimpleName();
      Assert.isTrue(
          !name.startsWith("Valid"),
          "Warren does not validate for @" + name + "; validate in the method");
      Assert.isTrue(
          !(annotation instanceof Payload payload)
              || (payload.value() + payload.expression()).isEmpty(),
          "@Payload cannot have an expression");
    }
    String type = parameter.getParameterType().getName();
    Assert.isTrue(
        !type.startsWith("org.springframework.amqp.")
            && !type.startsWith("com.rabbitmq.")
            && !type.startsWith("org.apache.rocketmq.")
            && !type.startsWith("kotlin.coroutines."),
        "it cannot be given a " + type + "; take Warren's Message or Acknowledgment");
  }

  private Argument argument(MethodParameter parameter, ResolvableType type) {
    Header header = parameter.getParameterAnnotation(Header.class);
    if (header != null) {
      return header(header, parameter);
    }
    if (parameter.hasParameterAnnotation(Headers.class) || type.toClass() == MessageHeaders.class) {
      Assert.isTrue(
          type.toClass().isAssignableFrom(MessageHeaders.class),
          "@Headers needs a Map<String, Object>");
      return (received, _) -> new MessageHeaders(HeaderMapping.toMap(received.message()));
    }
    if (type.toClass() == Acknowledgment.class) {
      manual = true;
      return (_, acknowledgment) -> acknowledgment;
    }
    return content(type);
  }

  private Argument content(ResolvableType type) {
    Class<?> raw = type.toClass();
    if (raw == Message.class) {
      return (received, _) -> received.message();
    }
    if (raw == Received.class) {
      expect(type.getGeneric(0));
      return (received, _) -> received;
    }
    if (raw == org.springframework.messaging.Message.class) {
      expect(
          type.getGeneric(0).resolve() == null
              ? ResolvableType.forClass(byte[].class)
              : type.getGeneric(0));
      return (received, _) ->
          new GenericMessage<>(received.payload(), HeaderMapping.toMap(received.message()));
    }
    Assert.isTrue(
        !isMessage(type.asCollection().getGeneric(0).toClass()),
        "a list of messages needs a batchSize");
    expect(type);
    return (received, _) -> received.payload();
  }

  private static boolean isMessage(Class<?> type) {
    return type == Message.class
        || type == Received.class
        || type == org.springframework.messaging.Message.class;
  }

  private void expect(ResolvableType type) {
    Assert.isTrue(payloadType == null, "it has two payload parameters; mark a header with @Header");
    Assert.isTrue(
        type.resolve() != null,
        "the payload's type "
            + type.getType().getTypeName()
            + " is not known; name it in a subclass");
    payloadType = resolved(type);
  }

  /** The type with its variables filled in, at every depth. */
  private static Type resolved(ResolvableType type) {
    Class<?> raw = type.toClass();
    if (!type.hasGenerics() || type.getType() instanceof Class) {
      return raw;
    }
    ResolvableType[] generics =
        Stream.of(type.getGenerics())
            .map(generic -> ResolvableType.forType(resolved(generic)))
            .toArray(ResolvableType[]::new);
    return ResolvableType.forClassWithGenerics(raw, generics).getType();
  }

  private Argument header(Header header, MethodParameter parameter) {
    parameter.initParameterNameDiscovery(new DefaultParameterNameDiscoverer());
    String given = attributes.text(header.name().isEmpty() ? header.value() : header.name());
    String name = given.isEmpty() ? parameter.getParameterName() : given;
    if (name == null) {
      throw new IllegalArgumentException(
          "@Header needs a name, or code that is compiled with -parameters");
    }
    Function<Message, @Nullable Object> reader = HeaderMapping.reader(name);
    TypeDescriptor type = new TypeDescriptor(parameter);
    String fallback =
        header.defaultValue().equals(ValueConstants.DEFAULT_NONE)
            ? null
            : attributes.text(header.defaultValue());
    boolean required = header.required() && !parameter.isOptional();
    Assert.isTrue(
        required || fallback != null || !type.isPrimitive(),
        "the header '" + name + "' is optional, so it cannot be a primitive");
    // Containers have elements that may need converting.
    Class<?> ready = type.isCollection() || type.isMap() ? Void.class : type.getObjectType();
    return (received, _) -> {
      Object sent = reader.apply(received.message());
      Object value = sent == null ? fallback : sent;
      if (value == null && required) {
        throw new BadHeaderException("The message has no header '" + name + "'", null);
      }
      try {
        return ready.isInstance(value)
            ? value
            : CONVERSION.convert(value, TypeDescriptor.forObject(value), type);
      } catch (RuntimeException e) {
        throw new BadHeaderException("The header '" + name + "' is no " + type.getName(), e);
      }
    };
  }

  private interface Argument {
    @Nullable Object of(Received<Object> received, @Nullable Acknowledgment acknowledgment);
  }

  /** No further attempt can mend this. */
  static final class BadHeaderException extends WarrenException {
    private static final long serialVersionUID = 1;

    BadHeaderException(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
