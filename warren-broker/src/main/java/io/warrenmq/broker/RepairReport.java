package io.warrenmq.broker;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What {@link Broker#repair} found and did. Immutable.
 *
 * @param original the directory that now holds the files as they were; empty if nothing was
 *     damaged, and so nothing was changed
 * @param savedMessages those in the repaired queues; one that is in two queues counts twice
 * @param lostMessages those that a queue is known to have held, and that could not be read
 * @param findings where the damage is and what is gone, a line each, for people to read
 */
public record RepairReport(
    Optional<Path> original, long savedMessages, long lostMessages, List<String> findings) {
  public RepairReport {
    findings = List.copyOf(findings);
  }
}
