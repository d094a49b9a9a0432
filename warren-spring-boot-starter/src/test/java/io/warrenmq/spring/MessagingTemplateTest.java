package io.warrenmq.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonView;
import io.warrenmq.client.Binding;
import io.warrenmq.client.CorrelationData;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.Queue;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.Warren;
import io.warrenmq.spring.Contexts.Order;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.messaging.MessageHeaders;
import org.springframework.messaging.MessagingException;
import org.springframework.messaging.converter.JacksonJsonMessageConverter;
import org.springframework.messaging.converter.MessageConversionException;
import org.springframework.messaging.support.MessageBuilder;
import org.springframework.util.MimeType;

class MessagingTemplateTest {
  private static final Order ORDER = new Order(1, "ann");

  private final Warren warren = Warren.connect("embedded:temp");
  private final Queue mail = Queue.durable("mail");
  private final WarrenMessagingTemplate template =
      new WarrenMessagingTemplate(
          warren.template(),
          new MapperConverter.Jackson3(
              MessageConverter.json(), tools.jackson.databind.json.JsonMapper::shared));

  @BeforeEach
  void declare() {
    warren.admin().declare(Binding.of(mail, Exchange.topic("orders"), "order.*"));
    template.setDefaultDestination("mail");
  }

  @AfterEach
  void close() {
    warren.close();
  }

  @Test
  void sendsToAnExchangeWithHeadersPropertiesAndAPostProcessor() {
    template.convertAndSend(
        "orders:order.created",
        ORDER,
        Map.of("tenant", "north", WarrenHeaders.PRIORITY, "4", WarrenHeaders.MESSAGE_ID, "m1"),
        message -> MessageBuilder.fromMessage(message).setHeader("signed", true).build());
    Message sent = warren.template().receive(mail, Duration.ZERO).orElseThrow();
    assertThat(sent.headers()).isEqualTo(Map.of("tenant", "north", "signed", true));
    assertThat(List.of(sent.priority(), sent.messageId(), sent.contentType()))
        .containsExactly(4, "m1", "application/json");
  }

  @Test
  void aReceivedMessageCanBeSentOn() {
    template.send(MessageBuilder.withPayload(ORDER).setHeader("tenant", "north").build());
    var received = template.receive();
    assertThat(received.getHeaders())
        .containsEntry("tenant", "north")
        .containsEntry(WarrenHeaders.QUEUE, "mail");
    template.send(received);
    assertThat(template.receiveAndConvert(Order.class)).isEqualTo(ORDER);
    assertThat(template.receive()).isNull();
  }

  @Test
  void textIsLabelledWithTheCharsetThatItIsSentIn() {
    template.convertAndSend(
        "mail",
        "Grüße",
        Map.of(MessageHeaders.CONTENT_TYPE, MimeType.valueOf("text/csv;charset=ISO-8859-1")));
    assertThat(template.receiveAndConvert(String.class)).isEqualTo("Grüße");
  }

  @Test
  void headersChooseTheOptionsOfASend() {
    assertThatThrownBy(() -> template.convertAndSend("orders:unheard", ORDER))
        .isInstanceOf(MessagingException.class)
        .hasCauseInstanceOf(UnroutableException.class);
    CorrelationData correlation = new CorrelationData();
    template.convertAndSend(
        "orders:unheard",
        ORDER,
        Map.of(WarrenHeaders.MANDATORY, false, WarrenHeaders.CORRELATION_DATA, correlation));
    assertThat(correlation.future().join().ack()).isTrue();
    template.convertAndSend("mail", ORDER, Map.of(WarrenHeaders.DELAY, "1h"));
    assertThat(template.receive()).isNull();
    assertThatThrownBy(() -> template.convertAndSend("mail", ORDER, Map.of("warren_dealy", "1h")))
        .hasMessageContaining("warren_dealy");
  }

  interface Public {}

  interface Internal {}

  record Account(@JsonView(Public.class) String name, @JsonView(Internal.class) String secret) {}

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theConversionHintChoosesAViewAndIsNotSent(boolean springsConverter) {
    if (springsConverter) {
      template.setMessageConverter(new JacksonJsonMessageConverter());
    }
    template.convertAndSend(
        "mail", new Account("ann", "x"), Map.of("conversionHint", Public.class));
    Message sent = warren.template().receive(mail, Duration.ZERO).orElseThrow();
    assertThat(sent.text()).isEqualTo("{\"name\":\"ann\"}");
    assertThat(sent.headers()).isEmpty();
  }

  @Test
  void aHintThatCannotBeHonouredIsRefused() {
    assertThatThrownBy(
            () -> template.convertAndSend("mail", ORDER, Map.of("conversionHint", "xml")))
        .isInstanceOf(MessageConversionException.class)
        .hasMessageContaining("conversionHint xml");
  }

  @Test
  void whatCannotBeConvertedIsParkedNotLost() {
    template.convertAndSend("not JSON");
    assertThatThrownBy(() -> template.receiveAndConvert(Order.class))
        .isInstanceOf(MessageConversionException.class);
    assertThat(warren.admin().parked(mail).list(5))
        .singleElement()
        .matches(parked -> parked.message().text().equals("not JSON"));
  }

  @Test
  void asksAndGetsAConvertedReply() {
    warren.listener(Order.class, mail).reply(order -> new Order(2, order.customer()));
    assertThat(template.convertSendAndReceive("orders:order.asked", ORDER, Order.class))
        .isEqualTo(new Order(2, "ann"));
  }
}
