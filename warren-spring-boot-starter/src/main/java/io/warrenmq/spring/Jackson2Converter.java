package io.warrenmq.spring;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.warrenmq.client.ConversionException;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageConverter;
import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** For an application whose mapper is of Jackson 2, as in Spring Boot 3. */
record Jackson2Converter(ObjectMapper mapper) implements MapperConverter {
  private static final MessageConverter BYTES_AND_TEXT = MessageConverter.json();

  static @Nullable MapperConverter find(BeanFactory beans) {
    ObjectMapper mapper = beans.getBeanProvider(ObjectMapper.class).getIfUnique();
    // Mappers for XML and YAML are of the same class.
    return mapper != null && "JSON".equals(mapper.getFactory().getFormatName())
        ? new Jackson2Converter(mapper)
        : null;
  }

  @Override
  public Message toMessage(Object payload) {
    return payload instanceof byte[] || payload instanceof String
        ? BYTES_AND_TEXT.toMessage(payload)
        : MapperConverter.json(write(mapper.writer(), payload));
  }

  @Override
  public byte[] write(Object payload, Class<?> view) {
    return write(mapper.writerWithView(view), payload);
  }

  private static byte[] write(ObjectWriter writer, Object payload) {
    try {
      return writer.writeValueAsBytes(payload);
    } catch (IOException e) {
      throw new ConversionException(
          "Cannot write " + payload.getClass().getName() + " as JSON: " + e.getMessage(), e);
    }
  }

  @Override
  public Object fromMessage(Message message, Type type) {
    if (type == byte[].class || type == String.class) {
      return BYTES_AND_TEXT.fromMessage(message, type);
    }
    try {
      Object value = mapper.readValue(message.body(), mapper.constructType(type));
      if (value == null) {
        throw new IOException("the body is JSON null");
      }
      return value;
    } catch (IOException e) {
      throw new ConversionException(
          "Cannot read " + message + " as " + type.getTypeName() + ": " + e.getMessage(), e);
    }
  }
}
