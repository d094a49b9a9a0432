package io.warrenmq.client;

import io.warrenmq.client.spi.Incoming;
import io.warrenmq.client.spi.Puller;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lists and replays parked messages. Thread-safe; while one call looks at a message, another does
 * not see it.
 */
public final class ParkedMessages {
  private static final int REPLAY_WINDOW = 200;
  private static final Duration HAND_BACK_WAIT = Duration.ofSeconds(2);

  private final Core core;
  private final List<Queue> holders;
  private final @Nullable String source;

  ParkedMessages(Core core, List<Queue> holders, @Nullable String source) {
    this.core = core;
    this.holders = holders;
    this.source = source;
  }

  /** The first ones, which stay where they are. */
  public List<ParkedMessage> list(int limit) {
    Limits.checkRange("limit", limit, 1, Integer.MAX_VALUE);
    List<ParkedMessage> found = new ArrayList<>();
    for (Queue holder : holders) {
      scan(
          holder,
          () -> found.size() < limit,
          (parked, _) -> {
            found.add(parked);
            return false;
          },
          () -> {});
    }
    return found;
  }

  /** Replays them all. */
  public long replay() {
    return replay(_ -> true);
  }

  /**
   * Sends the chosen ones back to the queues where they failed, with all their attempts ahead of
   * them, and returns their number. Each leaves only once its copy is confirmed. If a copy fails,
   * this throws and the rest stay.
   */
  public long replay(Predicate<ParkedMessage> chosen) {
    AtomicLong replayed = new AtomicLong();
    for (Queue holder : holders) {
      List<CompletableFuture<?>> window = new ArrayList<>();
      Runnable awaitWindow =
          () -> {
            CompletableFuture<?> all =
                CompletableFuture.allOf(window.toArray(CompletableFuture<?>[]::new));
            window.clear();
            Deadline.join(all);
          };
      scan(
          holder,
          () -> true,
          (parked, incoming) -> {
            boolean taken = chosen.test(parked);
            if (taken) {
              window.add(
                  core.sendOwn(
                          Destination.queue(parked.queue()),
                          Headers.forReplay(parked.message()),
                          SendOptions.defaults())
                      .thenRun(incoming::ack));
              replayed.incrementAndGet();
            }
            if (window.size() == REPLAY_WINDOW) {
              awaitWindow.run();
            }
            return taken;
          },
          awaitWindow);
    }
    return replayed.get();
  }

  /**
   * Looks no further than what is there at the start, or a message that fails again would go round
   * forever.
   */
  private void scan(
      Queue holder, BooleanSupplier wantsMore, Visitor visitor, Runnable beforeClose) {
    long count = depth(holder);
    if (count == 0) {
      return;
    }
    long staying = count;
    try (Puller puller = core.transport.pull(holder)) {
      try {
        for (long seen = 0; seen < count && wantsMore.getAsBoolean(); seen++) {
          Incoming incoming = puller.next(Duration.ZERO).orElse(null);
          if (incoming == null) {
            // Someone else took the rest.
            staying -= count - seen;
            break;
          }
          ParkedMessage parked = Headers.asParked(incoming.message()).orElse(null);
          if (parked != null
              && (source == null || source.equals(parked.queue()))
              && visitor.takes(parked, incoming)) {
            staying--;
          }
        }
      } finally {
        beforeClose.run();
      }
    }
    // A broker puts messages back in its own time, and the caller's next list or replay must find
    // them.
    long expected = staying;
    Deadline.after(HAND_BACK_WAIT).await(() -> depth(holder) >= expected);
  }

  private long depth(Queue holder) {
    return core.transport.info(holder).map(QueueInfo::messages).orElse(0L);
  }

  private interface Visitor {
    /** Returns whether the message leaves its queue. */
    boolean takes(ParkedMessage parked, Incoming incoming);
  }
}
