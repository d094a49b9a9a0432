package io.warrenmq.conformance.differential;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where the two brokers differ, and tells a difference from an effect that came late. */
final class Comparison {
  /** A true difference stays however long each step is given. */
  private static final List<Duration> PAUSES =
      Stream.of(1, 5, 30, 150).map(Duration::ofMillis).toList();

  /**
   * Faults that Warren does not copy, after which the two cannot be compared: the two ways in which
   * a commit to a deleted queue goes wrong, and a queue whose process has crashed.
   */
  private static final Pattern RABBITMQ_FAULT =
      Pattern.compile("failed to deliver|cancelled.*partial tx completion|has crashed");

  /**
   * Where RabbitMQ's processes race, Warren must give one of its answers, which may be a rare one.
   */
  private static final int REPLAYS = 300;

  private final Player rabbit;
  private final Player warren;
  private final Reference reference;

  /**
   * A sequence up to the first step after which the brokers' clients have seen different things.
   */
  record Difference(List<Step> steps, List<String> rabbit, List<String> warren) {
    static Difference of(List<Step> steps, List<String> rabbit, List<String> warren) {
      int last = 0;
      while (rabbit.get(last).equals(warren.get(last))) {
        last++;
      }
      return new Difference(steps.subList(0, last + 1), rabbit, warren);
    }

    @Override
    public String toString() {
      StringBuilder trace = new StringBuilder("\n");
      int last = steps.size() - 1;
      for (int i = 0; i < last; i++) {
        trace.append("%s -> %s\n".formatted(steps.get(i), rabbit.get(i)));
      }
      return trace
          + "%s\n  RabbitMQ: %s\n  Warren:   %s\n"
              .formatted(steps.get(last), rabbit.get(last), warren.get(last));
    }
  }

  Comparison(Player rabbit, Player warren, Path answers) {
    this.rabbit = rabbit;
    this.warren = warren;
    this.reference = new Reference(rabbit, answers);
  }

  Optional<Difference> differenceIn(long seed) {
    List<Step> steps = Sequences.of(seed);
    List<String> expected = reference.answersTo(seed, steps);
    List<String> actual = warren.play(steps, Duration.ZERO);
    for (Duration pause : PAUSES) {
      if (!agree(expected, actual)) {
        actual = warren.play(steps, pause);
      }
      if (!agree(expected, actual)) {
        expected = reference.keep(seed, steps, rabbit.play(steps, pause));
      }
    }
    for (int replay = 0; replay < REPLAYS && !agree(expected, actual); replay++) {
      List<String> again = rabbit.play(steps, PAUSES.getFirst());
      if (agree(again, actual)) {
        expected = reference.keep(seed, steps, again);
      }
    }
    return agree(expected, actual)
        ? Optional.empty()
        : Optional.of(Difference.of(steps, expected, actual));
  }

  /** Leaves out every step without which the brokers still differ. */
  Difference shrink(Difference difference) {
    for (int index = difference.steps().size() - 2; index >= 0; index--) {
      if (index < difference.steps().size() - 1) {
        List<Step> fewer = new ArrayList<>(difference.steps());
        fewer.remove(index);
        difference =
            compare(fewer, PAUSES.getFirst())
                .flatMap(hasty -> compare(hasty.steps(), PAUSES.get(1)))
                .orElse(difference);
      }
    }
    return difference;
  }

  static boolean agree(List<String> rabbit, List<String> warren) {
    for (int i = 0; i < warren.size(); i++) {
      if (warren.get(i).contains(Client.SETTLES_FOR_DELETED_QUEUE)) {
        return true;
      }
      if (!rabbit.get(i).equals(warren.get(i))) {
        return RABBITMQ_FAULT.matcher(rabbit.get(i)).find();
      }
    }
    return true;
  }

  private Optional<Difference> compare(List<Step> steps, Duration pause) {
    List<String> expected = rabbit.play(steps, pause);
    List<String> actual = warren.play(steps, pause);
    return agree(expected, actual)
        ? Optional.empty()
        : Optional.of(Difference.of(steps, expected, actual));
  }
}
