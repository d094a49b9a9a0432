package io.warrenmq.client;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InFlightTest {
  private final Threads threads = new Threads();
  private final InFlight inFlight = new InFlight(10, 1000, threads, Optional::empty);
  private final BlockingQueue<PendingSend> ended = new LinkedBlockingQueue<>();

  @AfterEach
  void stop() {
    threads.close();
  }

  @Test
  void sendsExpireAtTheirOwnDeadlinesBehindOneThatHasLonger() throws InterruptedException {
    PendingSend patient = add(Duration.ofHours(1));
    PendingSend later = add(Duration.ofMillis(300));
    PendingSend sooner = add(Duration.ofMillis(10));

    assertThat(new PendingSend[] {ended.poll(1, MINUTES), ended.poll(1, MINUTES)})
        .containsExactlyInAnyOrder(sooner, later);
    assertThat(later.deadline.remainingNanos()).isZero();
    assertThat(patient.isDone()).isFalse();
  }

  private PendingSend add(Duration timeout) {
    PendingSend send =
        new PendingSend(
            Destination.queue("mail"),
            Message.builder(new byte[1]).build(),
            SendOptions.defaults(),
            true,
            false,
            timeout,
            done -> {
              inFlight.remove(done);
              ended.add(done);
            });
    inFlight.add(send);
    return send;
  }
}
