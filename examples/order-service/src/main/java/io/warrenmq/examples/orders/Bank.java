package io.warrenmq.examples.orders;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Stands in for a payment provider: one card is always declined, and another fails at first. */
@Component
class Bank {
  private final Set<Integer> tried = ConcurrentHashMap.newKeySet();

  /** The order's id makes a repeated charge harmless, as a message may be handled twice. */
  void charge(int orderId, String card) throws IOException {
    if (card.equals("declined") || (card.equals("flaky") && tried.add(orderId))) {
      throw new IOException("The bank did not accept order " + orderId);
    }
  }
}
