package io.warrenmq.examples.orders;

import io.warrenmq.spring.WarrenListener;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Answers requests for a price. */
@Component
class Pricing {
  private static final Map<String, Integer> CENTS = Map.of("tea", 450, "cake", 380);

  @WarrenListener("quotes")
  Quote quote(Order order) {
    Integer cents = CENTS.get(order.item());
    if (cents == null) {
      throw new IllegalArgumentException("We do not sell " + order.item());
    }
    return new Quote(order.id(), cents * order.quantity());
  }
}
