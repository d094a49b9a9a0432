package io.warrenmq.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

class ParallelTest {
  private static final CyclicBarrier ALL_HAVE_SENT = new CyclicBarrier(2);

  @WarrenTest
  @RepeatedTest(2)
  @Execution(ExecutionMode.CONCURRENT)
  void testsThatRunAtOnceSeeOnlyTheirOwnMessages(TestBroker broker) throws Exception {
    try (Warren warren = Warren.connect(broker.uri().toString())) {
      warren.admin().declare(Queue.durable("orders"));
      warren.template().convertAndSend(Destination.queue("orders"), "mine");
      ALL_HAVE_SENT.await(60, TimeUnit.SECONDS);
      assertThat(broker.messages("orders")).hasSize(1);
    }
  }
}
