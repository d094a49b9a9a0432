package io.warrenmq.examples.orders;

import io.warrenmq.spring.WarrenHeaders;
import io.warrenmq.spring.WarrenListener;
import io.warrenmq.spring.WarrenMessagingTemplate;
import java.io.IOException;
import java.util.Map;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.stereotype.Component;

/**
 * Charges for orders. A failed charge is tried again, and in the end parked for someone to look at.
 */
@Component
class Billing {
  private final Bank bank;
  private final WarrenMessagingTemplate messaging;

  Billing(Bank bank, WarrenMessagingTemplate messaging) {
    this.bank = bank;
    this.messaging = messaging;
  }

  @WarrenListener(queues = "billing", concurrency = "4", attempts = "${shop.charge-attempts}")
  void charge(Order order, @Header(WarrenHeaders.ATTEMPT) int attempt) throws IOException {
    bank.charge(order.id(), order.card());
    messaging.convertAndSend("orders:paid", order, Map.of("charges", attempt));
  }
}
