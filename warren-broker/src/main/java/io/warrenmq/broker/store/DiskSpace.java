package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Watches free space, and holds the files that are there only for their space: spare segments,
 * since a sync costs half as much where the file need not grow, and the reserve.
 */
final class DiskSpace {
  private static final int MAX_SPARES = 2;

  private final Disk disk;
  private final StoreSettings settings;
  private final Alarms alarms;
  private final Deque<String> spares = new ArrayDeque<>();
  private final AtomicBoolean hasReserve;
  private volatile boolean low;

  DiskSpace(Disk disk, StoreSettings settings, Alarms alarms) throws IOException {
    this.disk = disk;
    this.settings = settings;
    this.alarms = alarms;
    this.hasReserve = new AtomicBoolean(disk.list().contains(FileNames.RESERVE));
  }

  boolean isLow() {
    return low;
  }

  synchronized void check() throws IOException {
    long free = disk.freeBytes();
    // The margin keeps the alarm from flickering at the limit.
    low = free < settings.minFreeDisk() + (low ? settings.minFreeDisk() / 8 : 0);
    if (low) {
      alarms.raise(Alarms.Cause.DISK_SPACE, "low on disk");
    } else {
      alarms.clear(Alarms.Cause.DISK_SPACE);
    }
  }

  /** Gets rid of a segment that no durable checkpoint needs. */
  void discard(Segment segment) throws IOException {
    disk.delete(FileNames.index(segment.number));
    if (low || segment.fileBytes < settings.segmentBytes() || spareCount() >= MAX_SPARES) {
      disk.delete(FileNames.segment(segment.number));
      return;
    }
    disk.rename(FileNames.segment(segment.number), FileNames.spare(segment.number));
    synchronized (this) {
      spares.add(FileNames.spare(segment.number));
    }
  }

  private synchronized int spareCount() {
    return spares.size();
  }

  synchronized @Nullable String takeSpare() {
    return spares.poll();
  }

  void deleteSpares() throws IOException {
    for (String spare = takeSpare(); spare != null; spare = takeSpare()) {
      disk.delete(spare);
    }
  }

  /** Writes the reserve, if there is none and ample room. */
  void holdReserve() throws IOException {
    if (hasReserve.get()
        || disk.freeBytes() < settings.minFreeDisk() + 2L * settings.reserveBytes()) {
      return;
    }
    try (Disk.File file = disk.create(FileNames.RESERVE)) {
      ByteBuffer zeros = ByteBuffer.allocate(settings.bufferBytes());
      for (long at = 0; at < settings.reserveBytes(); at += zeros.capacity()) {
        file.write(zeros.clear(), at);
      }
      file.sync();
    } finally {
      hasReserve.set(true);
    }
  }

  /** Gives back all the space that holds no data. */
  void release() throws IOException {
    deleteSpares();
    if (hasReserve.getAndSet(false)) {
      disk.delete(FileNames.RESERVE);
    }
  }
}
