package io.warrenmq.broker.connection;

import io.netty.channel.DefaultSelectStrategyFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutorChooserFactory;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import java.nio.channels.spi.SelectorProvider;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that serve sockets and timers. */
public final class EventLoops implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(EventLoops.class);

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  final EventLoopGroup group;

  /** The connections for each loop in use, past which the spare loops join in. */
  private static final int CROWD = 8;

  /** For one loop for each core, of which half are spare. */
  public static final int AUTOMATIC = 0;

  /** The open sockets, which the server counts. */
  final AtomicInteger sockets = new AtomicInteger();

  /**
   * A few busy connections are quickest close together, and leave cores to the log. Many mostly
   * wait in system calls, and gain from every core.
   */
  @SuppressWarnings("deprecation") // Its successor is not in Netty 4.1, which Spring Boot 3 has.
  public EventLoops(int wanted) {
    int count = wanted == AUTOMATIC ? Runtime.getRuntime().availableProcessors() : wanted;
    int usual = wanted == AUTOMATIC ? Math.max(1, count / 2) : wanted;
    AtomicInteger turn = new AtomicInteger();
    EventExecutorChooserFactory chooser =
        loops ->
            () ->
                loops[
                    Math.floorMod(
                        turn.getAndIncrement(), sockets.get() < CROWD * usual ? usual : count)];
    ThreadFactory named = new DefaultThreadFactory("warren-loop", true);
    ThreadFactory remembered =
        task -> {
          Thread thread = named.newThread(task);
          threads.add(thread);
          return thread;
        };
    group =
        new NioEventLoopGroup(
            count,
            new ThreadPerTaskExecutor(remembered),
            chooser,
            SelectorProvider.provider(),
            DefaultSelectStrategyFactory.INSTANCE);
  }

  /** Runs a task after a delay, unless the loops have stopped by then. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
  public void runLater(Runnable task, long delayMillis) {
    Runnable logged =
        () -> {
          try {
            task.run();
          } catch (RuntimeException | OutOfMemoryError failure) {
            log.error("A background task failed", failure);
          }
        };
    try {
      group.schedule(logged, delayMillis, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException stopped) {
      log.trace("Dropping a task, as the broker is stopping", stopped);
    }
  }

  /** Closes every socket, and returns when the threads have ended. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Waiting on it would start a thread of Netty's.
  public void close() {
    group.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException later) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
