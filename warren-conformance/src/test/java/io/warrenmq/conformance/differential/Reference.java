package io.warrenmq.conformance.differential;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What RabbitMQ makes of a sequence. RabbitMQ takes most of a long run's time, so its answers can
 * be kept in a folder and used again.
 */
record Reference(Player rabbit, Path folder) {
  List<String> answersTo(long seed, List<Step> steps) {
    Path file = file(seed, steps);
    try {
      if (Files.exists(file)) {
        return Files.readAllLines(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // A quorum queue acts on a step only once it is on disk.
    boolean quorum = steps.toString().contains("quorum");
    return keep(seed, steps, rabbit.play(steps, Duration.ofMillis(quorum ? 2 : 0)));
  }

  List<String> keep(long seed, List<Step> steps, List<String> answers) {
    try {
      Files.write(file(seed, steps), answers);
      return answers;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file(long seed, List<Step> steps) {
    return folder.resolve(seed + "-" + Integer.toHexString(steps.toString().hashCode()));
  }
}
