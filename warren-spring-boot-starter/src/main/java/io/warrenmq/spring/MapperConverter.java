package io.warrenmq.spring;

import io.warrenmq.client.Message;
import io.warrenmq.client.MessageConverter;
import java.lang.reflect.Type;
import java.util.function.Supplier;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** The default conversion, with the application's own mapper and with its JSON views. */
interface MapperConverter extends MessageConverter {

  /** JSON with only the properties that belong to a {@code @JsonView}. */
  byte[] write(Object payload, Class<?> view);

  static Message json(byte[] body) {
    return Message.builder(body).contentType("application/json").build();
  }

  static MapperConverter of(ApplicationContext context) {
    JsonMapper mapper = context.getBeanProvider(JsonMapper.class).getIfUnique();
    if (mapper != null) {
      return new Jackson3(MessageConverter.json(mapper), () -> mapper);
    }
    MapperConverter older =
        ClassUtils.isPresent(
                "com.fasterxml.jackson.databind.ObjectMapper", context.getClassLoader())
            ? Jackson2Converter.find(context)
            : null;
    return older != null ? older : new Jackson3(MessageConverter.json(), () -> JsonMapper.shared());
  }

  /** The mapper is supplied late, so that an application that sends no JSON never loads one. */
  record Jackson3(MessageConverter delegate, Supplier<JsonMapper> mapper)
      implements MapperConverter {
    @Override
    public Message toMessage(Object payload) {
      return delegate.toMessage(payload);
    }

    @Override
    public Object fromMessage(Message message, Type type) {
      return delegate.fromMessage(message, type);
    }

    @Override
    public byte[] write(Object payload, Class<?> view) {
      return mapper.get().writerWithView(view).writeValueAsBytes(payload);
    }
  }
}
