package io.warrenmq.broker.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For a longer run, set {@code warren.crashPoints}, and {@code warren.seed} for other workloads.
 */
class PowerCutTest {
  private static final int SEEDS_TO_CATCH = 200;

  @Test
  void whatWasConfirmedOutlastsAPowerCutAtAnyCall() {
    Coverage coverage = new Coverage();
    long points = Long.getLong("warren.crashPoints", 10_000);
    for (long seed = Long.getLong("warren.seed", 1); coverage.crashPoints() < points; seed++) {
      new CrashSimulation(seed, coverage, () -> false).run();
    }
    System.out.println(coverage.counts);
    assertThat(coverage.counts)
        .containsKeys(
            "ACK",
            "REJECT",
            "REJECT of an unloaded message",
            "REQUEUE of an unloaded message",
            "overflow",
            "fan-out",
            "transaction",
            "purge",
            "deleted queue",
            "spill",
            "cold read",
            "index read",
            "checkpoint",
            "compaction",
            "segment reuse",
            "failed WRITE",
            "failed SYNC",
            "crash point in recovery",
            "kill",
            "power cut",
            "clean stop");
  }

  @Test
  void compactionLeavesALoneSmallMessageAlone() {
    assertThatCode(() -> new CrashSimulation(1140, new Coverage(), () -> false).run())
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource("syncs")
  void theSimulationCatchesARemovedSync(String removed) {
    assertThatThrownBy(
            () -> {
              for (long seed = 1; seed <= SEEDS_TO_CATCH; seed++) {
                new CrashSimulation(seed, new Coverage(), () -> caller().equals(removed)).run();
              }
            })
        .hasMessageMatching("(?s).*(a crash left|after a crash).*");
  }

  /** Every place in the store that syncs, save for the reserve, which holds no data. */
  static Set<String> syncs() {
    Set<String> callers = new TreeSet<>();
    new CrashSimulation(
            1,
            new Coverage(),
            () -> {
              callers.add(caller());
              return false;
            })
        .run();
    callers.removeIf(caller -> caller.startsWith("DiskSpace"));
    assertThat(callers).hasSizeGreaterThanOrEqualTo(10);
    return callers;
  }

  /** The line that called the disk; for a checkpoint, with the one that says which of the two. */
  private static String caller() {
    return StackWalker.getInstance()
        .walk(frames -> {
          var two =
              frames
                  .dropWhile(frame -> !frame.getFileName().equals("SimulatedDisk.java"))
                  .dropWhile(frame -> frame.getFileName().equals("SimulatedDisk.java"))
                  .limit(2)
                  .toList();
          return two.stream()
              .limit(two.getFirst().getFileName().equals("Checkpoint.java") ? 2 : 1)
              .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
              .collect(Collectors.joining(" from "));
        });
  }
}
