package io.warrenmq.examples.orders;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.SendOptions;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

/** Takes orders. */
@Service
public class Orders {
  private final MessageTemplate template;
  private final Exchange events;
  private final Duration reviewAfter;

  Orders(
      MessageTemplate template,
      Exchange events,
      @Value("${shop.review-after}") Duration reviewAfter) {
    this.template = template;
    this.events = events;
    this.reviewAfter = reviewAfter;
  }

  /** Returns once the broker has the order safe. */
  public Quote place(Order order) {
    Quote quote = template.convertSendAndReceive(Destination.queue("quotes"), order, Quote.class);
    template.convertAndSend(events.key("placed"), order);
    template.convertAndSend(
        Destination.queue("reviews"), order, SendOptions.defaults().delay(reviewAfter));
    return quote;
  }
}
