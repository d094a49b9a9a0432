package io.warrenmq.broker.store;

import java.io.IOException;

/** Data that was synced is no longer what was written. */
public final class DamageException extends IOException {
  private static final long serialVersionUID = 1;

  private final long offset;
  private final String problem;

  DamageException(String file, long offset, String problem) {
    super(
        file
            + " is damaged at offset "
            + offset
            + ": "
            + problem
            + ". Restore it from a backup, or run 'warren repair' to save what is readable");
    this.offset = offset;
    this.problem = problem;
  }

  long offset() {
    return offset;
  }

  String problem() {
    return problem;
  }
}
