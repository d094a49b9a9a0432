package io.warrenmq.broker.capacity;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The reasons for which publishers are blocked at present. Safe for any thread. */
public final class Alarms {
  private static final Logger log = LoggerFactory.getLogger(Alarms.class);

  /** What can raise an alarm. Each is raised and cleared by one owner. */
  public enum Cause {
    MEMORY,
    DISK_SPACE,
    LOG_WRITE,
    LOG_READ,
    LOG_UPKEEP,
    OPERATOR
  }

  private final Map<Cause, String> raised = new EnumMap<>(Cause.class);
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable String reason;

  /** Why publishers are blocked, or null if they are not. */
  public @Nullable String reason() {
    return reason;
  }

  public synchronized Map<Cause, String> raised() {
    return new EnumMap<>(raised);
  }

  /** The listener runs on the thread that made the change, so it must only hand work on. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  public void raise(Cause cause, String why) {
    set(cause, why);
  }

  public void clear(Cause cause) {
    if (reason != null) {
      set(cause, null);
    }
  }

  private void set(Cause cause, @Nullable String why) {
    String before;
    synchronized (this) {
      before = why == null ? raised.remove(cause) : raised.put(cause, why);
      reason = raised.isEmpty() ? null : String.join("; ", raised.values());
    }
    if (Objects.equals(before, why)) {
      return;
    }
    if (why == null) {
      log.info("Alarm cleared: {}", before);
    } else {
      log.warn("Publishers are blocked: {}", why);
    }
    listeners.forEach(Runnable::run);
  }
}
