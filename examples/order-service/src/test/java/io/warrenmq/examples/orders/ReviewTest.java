package io.warrenmq.examples.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warrenmq.junit.TestBroker;
import io.warrenmq.junit.WarrenTest;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@WarrenTest
@SpringBootTest
class ReviewTest {
  @Autowired Orders orders;
  @Autowired Mailer mailer;

  @Test
  void asksForAReviewAfterThreeDays(TestBroker broker) {
    orders.place(new Order(1, "tea", 2, "good"));

    broker.advanceClock(Duration.ofDays(2));
    broker.awaitEmpty("reviews");
    assertThat(mailer.sent).doesNotContain("How was order 1?");

    broker.advanceClock(Duration.ofHours(25));
    await().until(() -> mailer.sent.contains("How was order 1?"));
  }
}
