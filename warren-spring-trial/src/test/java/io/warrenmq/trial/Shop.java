package io.warrenmq.trial;

import io.warrenmq.spring.WarrenListener;
import io.warrenmq.spring.WarrenMessagingTemplate;
import java.time.LocalDate;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;

/** An application on the starter. As a program it asks itself for a date, and ends. */
@Configuration
@EnableAutoConfiguration
class Shop {
  record Order(String item, LocalDate orderedOn) {}

  static final Order TEA = new Order("tea", LocalDate.of(2030, 1, 30));

  public static void main(String[] arguments) {
    try (var context = SpringApplication.run(Shop.class, arguments)) {
      WarrenMessagingTemplate messaging = context.getBean(WarrenMessagingTemplate.class);
      System.out.println("Due " + messaging.convertSendAndReceive("dates", TEA, LocalDate.class));
    }
  }

  @WarrenListener(id = "dates", queues = "dates")
  LocalDate due(Order order) {
    return order.orderedOn().plusDays(2);
  }
}
