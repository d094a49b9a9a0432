package io.warrenmq.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversionTest {
  private final MessageConverter converter = MessageConverter.json();

  record Order(int id) {}

  @Test
  void bytesTextAndJsonRoundTripWithTheirContentTypes() {
    assertThat(
            Stream.of(new byte[] {1}, "text", new Order(1))
                .map(payload -> converter.toMessage(payload).contentType()))
        .containsExactly("application/octet-stream", "text/plain", "application/json");
    assertThat(converter.fromMessage(converter.toMessage(new byte[] {-1}), byte[].class))
        .isEqualTo(new byte[] {-1});
    assertThat(converter.fromMessage(converter.toMessage("\"Grüße\""), String.class))
        .isEqualTo("\"Grüße\"");
    assertThat(
            new TypeRef<Map<String, List<Order>>>() {}.read(
                converter.toMessage(Map.of("a", List.of(new Order(1)))), converter))
        .isEqualTo(Map.of("a", List.of(new Order(1))));
  }

  @Test
  void theDeclaredTypeDecidesWhateverTheHeadersSay() {
    Message message =
        text("{\"id\":1,\"added\":true}")
            .header("__TypeId__", "java.util.Date")
            .contentType("application/x-java-serialized-object")
            .build();

    assertThat(converter.fromMessage(message, Order.class)).isEqualTo(new Order(1));
    assertThat(converter.fromMessage(message, Object.class)).isInstanceOf(Map.class);
  }

  @Test
  void textIsReadInTheCharsetThatItsSenderNames() {
    byte[] latin = {(byte) 0xFC};

    assertThat(
            converter.fromMessage(
                Message.builder(latin).contentType("text/plain; charset=ISO-8859-1").build(),
                String.class))
        .isEqualTo("ü");
    assertThat(
            converter.fromMessage(
                Message.builder(latin).contentEncoding("ISO-8859-1").build(), String.class))
        .isEqualTo("ü");
    assertThatThrownBy(() -> converter.fromMessage(Message.of(latin), String.class))
        .isInstanceOf(ConversionException.class);
    assertThatThrownBy(
            () -> converter.fromMessage(text("x").contentEncoding("gzip").build(), String.class))
        .isInstanceOf(ConversionException.class)
        .hasMessageContaining("gzip");
  }

  @Test
  void whatIsNotOneJsonValueOfTheTypeIsRefusedByName() {
    for (String body :
        List.of("", "null", "{\"id\":\"x\"}", "{\"id\":1} {\"id\":2}", "[".repeat(100_000))) {
      assertThatThrownBy(() -> converter.fromMessage(text(body).build(), Order.class))
          .isInstanceOf(ConversionException.class)
          .hasMessageContaining("Order");
    }
  }

  @Test
  void anyFailureOfAUsersConverterIsAConversionFailure() {
    MessageConverter numbers =
        new MessageConverter() {
          @Override
          public Message toMessage(Object payload) {
            return text(payload.toString()).build();
          }

          @Override
          public Object fromMessage(Message message, Type type) {
            return Integer.valueOf(message.text());
          }
        };

    assertThat(TypeRef.of(Integer.class).read(numbers.toMessage(7), numbers)).isEqualTo(7);
    assertThatThrownBy(() -> TypeRef.of(Integer.class).read(text("x").build(), numbers))
        .isInstanceOf(ConversionException.class);
  }

  private static Message.Builder text(String body) {
    return Message.builder(body.getBytes(UTF_8));
  }
}
