package io.warrenmq.broker.connection;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An event loop with the connections that it owns. It flushes each of them once a turn. */
final class Loop {
  private static final Logger log = LoggerFactory.getLogger(Loop.class);

  static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int TICKS_TO_KEEP_ROUTES = 120;

  final RouteCache routes = new RouteCache();
  final ByteBuf frameWindow = FrameDecoder.newWindow();
  private final EventLoop executor;
  private final Set<Link> links = new LinkedHashSet<>();
  private final Runnable flushAll = this::flushAll;
  private List<Link> toFlush = new ArrayList<>();
  private List<Link> flushing = new ArrayList<>();
  private long roughNanos = System.nanoTime();
  private long ticks;

  Loop(EventLoop executor) {
    this.executor = executor;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the loop, and catches its failures.
  void startTicking() {
    executor.scheduleWithFixedDelay(this::tick, TICK_NANOS, TICK_NANOS, TimeUnit.NANOSECONDS);
  }

  boolean isCurrent() {
    return executor.inEventLoop();
  }

  /** From any thread. */
  void execute(Runnable task) {
    try {
      executor.execute(task);
    } catch (RejectedExecutionException stopped) {
      log.trace("Dropping a task for a connection that the stop has closed", stopped);
    }
  }

  /** The time at which the work at hand began. */
  long roughNanos() {
    return roughNanos;
  }

  long readClock() {
    roughNanos = System.nanoTime();
    return roughNanos;
  }

  void add(Link link) {
    links.add(link);
  }

  void remove(Link link) {
    links.remove(link);
  }

  List<Link> links() {
    return List.copyOf(links);
  }

  void flushSoon(Link link) {
    if (toFlush.isEmpty()) {
      execute(flushAll);
    }
    toFlush.add(link);
  }

  void deliverReady() {
    for (int i = 0; i < toFlush.size(); i++) {
      toFlush.get(i).deliverReady();
    }
  }

  private void flushAll() {
    readClock();
    List<Link> due = toFlush;
    toFlush = flushing;
    flushing = due;
    try {
      // First, so that the disk works while the sockets are written.
      due.forEach(Link::requestSync);
      due.forEach(Link::flush);
    } finally {
      due.clear();
    }
  }

  private void tick() {
    try {
      long now = readClock();
      links().forEach(link -> link.tick(now));
      if (++ticks % TICKS_TO_KEEP_ROUTES == 0) {
        routes.clear();
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      log.error("Cannot check heartbeats and timeouts", failure);
    }
  }
}
