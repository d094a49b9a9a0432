package io.warrenmq.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Admin;
import io.warrenmq.client.Queue;
import io.warrenmq.junit.TestBroker;
import io.warrenmq.junit.WarrenTest;
import io.warrenmq.spring.WarrenHeaders;
import io.warrenmq.spring.WarrenMessagingTemplate;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@WarrenTest
@SpringBootTest(
    classes = Shop.class,
    properties = {
      "spring.jackson.property-naming-strategy=SNAKE_CASE",
      "spring.jmx.enabled=true",
      "management.endpoint.health.show-details=always"
    })
class StarterTest {
  @Autowired WarrenMessagingTemplate messaging;
  @Autowired Admin admin;

  @Test
  void aListenerAnswers() {
    assertThat(messaging.convertSendAndReceive("dates", Shop.TEA, LocalDate.class))
        .isEqualTo("2030-02-01");
  }

  @Test
  void aDelayedMessageIsWrittenByBootsMapper(TestBroker broker) {
    admin.declare(Queue.durable("orders"));
    messaging.convertAndSend("orders", Shop.TEA, Map.of(WarrenHeaders.DELAY, "1h"));
    broker.advanceClock(Duration.ofMinutes(61));
    assertThat(broker.awaitMessages("orders", 1).getFirst().text())
        .contains("\"ordered_on\":\"2030-01-30\"");
    assertThat(messaging.receiveAndConvert("orders", Shop.Order.class)).isEqualTo(Shop.TEA);
  }

  /** Over JMX, since the endpoint's classes differ between the versions. */
  @Test
  void actuatorShowsWarren() throws JMException {
    ObjectName endpoint = new ObjectName("org.springframework.boot:type=Endpoint,name=Health");
    Object health =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(endpoint, "health", new Object[0], new String[0]);
    assertThat(health)
        .extracting("components.warren")
        .hasFieldOrPropertyWithValue("status", "UP")
        .hasFieldOrPropertyWithValue("details.listeners.dates", "running");
  }
}
