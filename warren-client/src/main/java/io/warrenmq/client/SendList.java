package io.warrenmq.client;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends from the oldest on, linked through themselves, as a hash set took a quarter of a sender's
 * time.
 */
final class SendList {
  private @Nullable PendingSend oldest;
  private @Nullable PendingSend newest;

  boolean isEmpty() {
    return oldest == null;
  }

  void add(PendingSend send) {
    send.older = newest;
    if (newest == null) {
      oldest = send;
    } else {
      newest.newer = send;
    }
    newest = send;
  }

  boolean remove(PendingSend send) {
    if (send.older != null) {
      send.older.newer = send.newer;
    } else if (send == oldest) {
      oldest = send.newer;
    } else {
      return false;
    }
    if (send.newer == null) {
      newest = send.older;
    } else {
      send.newer.older = send.older;
    }
    send.older = null;
    send.newer = null;
    return true;
  }

  Stream<PendingSend> stream() {
    return Stream.iterate(oldest, Objects::nonNull, send -> send.newer);
  }
}
