package io.warrenmq.examples.orders;

import io.warrenmq.spring.WarrenListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.stereotype.Component;

/** Stands in for a mail server. */
@Component
class Mailer {
  private static final Logger LOG = LoggerFactory.getLogger(Mailer.class);

  final List<String> sent = new CopyOnWriteArrayList<>();

  @WarrenListener("receipts")
  void receipt(Order order, @Header int charges) {
    send("Order " + order.id() + " is paid, at attempt " + charges);
  }

  @WarrenListener("reviews")
  void askForReview(Order order) {
    send("How was order " + order.id() + "?");
  }

  private void send(String text) {
    LOG.info("Mail: {}", text);
    sent.add(text);
  }
}
