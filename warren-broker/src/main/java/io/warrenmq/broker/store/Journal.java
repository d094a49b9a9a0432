package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Takes changes from any thread, without I/O, and gathers them into batches. A batch reaches the
 * disk whole or not at all, and batches do so in the order of their ids.
 *
 * <p>A <em>lane</em> is a sequence of messages under a number that the caller chooses. Within a
 * lane, the sequence numbers given to {@link #enqueue} must rise, and so must those given to {@link
 * #spill}.
 */
public final class Journal {
  /** How long a change that nobody waits for may wait for one that somebody does. */
  static final long LINGER_NANOS = 10_000_000;

  private record Waiter(long batch, Runnable action) {}

  private final long congestedAt;
  private final Runnable wakeWriter;

  /** Shared by those inside a group; the writer has it alone while it takes a batch. */
  private final ReentrantReadWriteLock groups = new ReentrantReadWriteLock();

  private final Lock groupMember = groups.readLock();

  private Batch open = new Batch(1);
  private List<Waiter> waitingForSync = new ArrayList<>();
  private List<Runnable> waitingForRoom = new ArrayList<>();
  private boolean writerAsleep;
  private volatile boolean urgent;
  private volatile boolean congested;
  private volatile long syncedBatch;

  Journal(long congestedAt, Runnable wakeWriter) {
    this.congestedAt = congestedAt;
    this.wakeWriter = wakeWriter;
  }

  /** Adds a message that outlives the process. Returns its batch. */
  public long enqueue(long lane, long sequence, Message message, SharedBody body) {
    return place(Ops.ENQUEUE, lane, sequence, message, body);
  }

  /** Adds a message that can be read back, but only by this process. Returns its batch. */
  public long spill(long lane, long sequence, Message message) {
    return place(Ops.SPILL, lane, sequence, message, new SharedBody());
  }

  synchronized long place(int op, long lane, long sequence, Message message, SharedBody body) {
    open.place(op, lane, sequence, message, body);
    return changed();
  }

  /** Removes the messages from one sequence number up to, but not including, another. */
  public synchronized void remove(long lane, long from, long to) {
    open.remove(lane, from, to);
    changed();
  }

  /** Notes how often consumers have given back a message that is durable. */
  public synchronized void countReturns(long lane, long sequence, int returns) {
    open.ops.number(Ops.RETURNED).number(lane).number(sequence).number(returns);
    changed();
  }

  /** For a clean stop: nothing from this sequence number on has been delivered. */
  public synchronized void markUndelivered(long lane, long sequence) {
    open.finish();
    open.ops.number(Ops.UNDELIVERED).number(lane).number(sequence);
    changed();
  }

  synchronized long define(long id, byte[] definition) {
    open.ops.number(Ops.DEFINE).number(id).blob(definition);
    return changed();
  }

  synchronized long undefine(long id) {
    open.ops.number(Ops.UNDEFINE).number(id);
    return changed();
  }

  synchronized void markOpened() {
    open.ops.number(Ops.OPENED);
  }

  private long changed() {
    long weight = open.weight();
    if (weight >= congestedAt) {
      congested = true;
    }
    if (weight >= congestedAt / 8) {
      hurry();
    }
    if (writerAsleep) {
      writerAsleep = false;
      wakeWriter.run();
    }
    return open.id;
  }

  private void hurry() {
    if (!urgent) {
      urgent = true;
      wakeWriter.run();
    }
  }

  /**
   * All that this thread changes until {@link #endGroup} goes into one batch. Groups nest. The
   * outermost must begin before any other lock of the broker is taken.
   */
  @SuppressWarnings("LockNotBeforeTry") // The caller's finally block ends the group.
  public void beginGroup() {
    groupMember.lock();
  }

  public void endGroup() {
    groupMember.unlock();
  }

  /** Runs the changes as a group; see {@link #beginGroup}. */
  public <T> T atomically(Supplier<T> changes) {
    beginGroup();
    try {
      return changes.get();
    } finally {
      endGroup();
    }
  }

  /** As {@link #atomically}, with no result. */
  public void inGroup(Runnable changes) {
    beginGroup();
    try {
      changes.run();
    } finally {
      endGroup();
    }
  }

  /** The batch whose sync covers every change so far. */
  public synchronized long latestBatch() {
    return open.isEmpty() ? open.id - 1 : open.id;
  }

  public long syncedBatch() {
    return syncedBatch;
  }

  /** Asks for the batch to be synced now. The action may run on any thread, and must be short. */
  public void whenSynced(long batch, Runnable action) {
    boolean waiting;
    boolean wake = false;
    synchronized (this) {
      waiting = batch > syncedBatch;
      if (waiting) {
        waitingForSync.add(new Waiter(batch, action));
        wake = batch == open.id && !urgent;
        urgent |= wake;
      }
    }
    if (wake) {
      wakeWriter.run();
    } else if (!waiting) {
      action.run();
    }
  }

  /** Whether changes come faster than the disk takes them, so that publishers should pause. */
  public boolean congested() {
    return congested;
  }

  /** The action may run on any thread, and must be short. */
  public void whenUncongested(Runnable action) {
    synchronized (this) {
      if (congested) {
        waitingForRoom.add(action);
        return;
      }
    }
    action.run();
  }

  boolean urgent() {
    return urgent;
  }

  synchronized boolean isEmpty() {
    return open.isEmpty();
  }

  /**
   * Returns true if nothing waits to be written, in which case the next change wakes the writer.
   */
  synchronized boolean letWriterSleep() {
    writerAsleep = open.isEmpty();
    return writerAsleep;
  }

  /** Closes the open batch for the writer. */
  Batch take() {
    Batch taken;
    List<Runnable> relieved = List.of();
    groups.writeLock().lock();
    try {
      synchronized (this) {
        taken = open;
        open = new Batch(taken.id + 1);
        urgent = false;
        if (congested) {
          congested = false;
          relieved = waitingForRoom;
          waitingForRoom = new ArrayList<>();
        }
      }
    } finally {
      groups.writeLock().unlock();
    }
    relieved.forEach(Runnable::run);
    taken.finish();
    return taken;
  }

  void synced(long batch) {
    List<Waiter> waiters;
    synchronized (this) {
      syncedBatch = batch;
      waiters = waitingForSync;
      waitingForSync = new ArrayList<>();
      for (Waiter waiter : waiters) {
        if (waiter.batch > batch) {
          waitingForSync.add(waiter);
        }
      }
    }
    for (Waiter waiter : waiters) {
      if (waiter.batch <= batch) {
        waiter.action.run();
      }
    }
  }
}
