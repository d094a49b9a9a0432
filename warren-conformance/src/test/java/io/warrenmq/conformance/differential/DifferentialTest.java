package io.warrenmq.conformance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.conformance.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays random sequences on both brokers and compares all that their clients see.
 *
 * <p>The system properties {@code differential.seed} and {@code differential.count} choose the
 * sequences; {@code differential.answers} names a folder that keeps RabbitMQ's side for later runs.
 */
class DifferentialTest {
  private static final long FIRST_SEED = Long.getLong("differential.seed", 0);
  private static final int COUNT = Integer.getInteger("differential.count", 300);

  /** Under a full per-channel prefetch: a dead letter that returns to its queue, and a requeue. */
  private static final long[] RARE_CASES = {2158, 7156};

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The count is the caller's; every step has a deadline.
  void clientsCannotTellTheBrokersApart(@TempDir Path temporary) throws IOException {
    Path answers = Path.of(System.getProperty("differential.answers", temporary.toString()));
    try (Player rabbit = new Player(Peer.Kind.RABBITMQ.shared());
        Player warren = new Player(Peer.Kind.WARREN.shared())) {
      Comparison comparison = new Comparison(rabbit, warren, Files.createDirectories(answers));
      LongStream chosen = LongStream.range(FIRST_SEED, FIRST_SEED + COUNT);
      for (long seed : LongStream.concat(chosen, LongStream.of(RARE_CASES)).toArray()) {
        assertThat(comparison.differenceIn(seed).map(comparison::shrink))
            .as("replay with -Ddifferential.seed=%d -Ddifferential.count=1", seed)
            .isEmpty();
      }
    }
  }
}
