package io.warrenmq.broker.store;

import java.io.IOException;

/** Data that was synced is no longer what was written. */
public final class DamageException extends IOException {
  private static final long serialVersionUID = 1;

  DamageException(String file, long offset, String problem) {
    super(
        file
            + " is damaged at offset "
            + offset
            + ": "
            + problem
            + ". Restore it from a backup, or run 'warren repair' to save what is readable");
  }
}
