package io.warrenmq.broker.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The content of a file: as a reader sees it, and as it is sure to be after a power cut. */
final class SimulatedFile {
  /** Far smaller than a real one, so that even a block's header can be torn. */
  private static final int SECTOR_BYTES = 12;

  /** Sets the size, or else writes the bytes. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  private record Change(int position, byte[] bytes, boolean truncates) {
    byte[] applyTo(byte[] content, int from, int to) {
      byte[] changed =
          Arrays.copyOf(content, truncates ? position : Math.max(content.length, position + to));
      if (!truncates) {
        System.arraycopy(bytes, from, changed, position + from, to - from);
      }
      return changed;
    }

    byte[] applyTo(byte[] content) {
      return applyTo(content, 0, bytes.length);
    }
  }

  // Replaced and never changed, so that images can share them.
  private byte[] cached;
  private byte[] durable;

  private final List<Change> unsynced = new ArrayList<>();

  SimulatedFile(byte[] content) {
    cached = content;
    durable = content;
  }

  byte[] content() {
    return cached;
  }

  void write(int position, byte[] bytes) {
    change(new Change(position, bytes, false));
  }

  void truncate(int size) {
    if (size < cached.length) {
      change(new Change(size, new byte[0], true));
    }
  }

  private void change(Change change) {
    cached = change.applyTo(cached);
    unsynced.add(change);
  }

  void sync() {
    unsynced.forEach(change -> durable = change.applyTo(durable));
    unsynced.clear();
  }

  /** As Linux does: what did not reach the disk can still be read, but no later sync writes it. */
  void failSync(SplittableRandom random) {
    durable = afterPowerCut(random).durable;
    unsynced.clear();
  }

  SimulatedFile copy() {
    SimulatedFile copy = new SimulatedFile(durable);
    copy.cached = cached;
    copy.unsynced.addAll(unsynced);
    return copy;
  }

  /** Each unsynced change is lost, whole, cut short or full of holes, whatever the others are. */
  SimulatedFile afterPowerCut(SplittableRandom random) {
    byte[] content = durable;
    int fateOfAll = unsynced.isEmpty() ? 0 : random.nextInt(4);
    for (Change change : unsynced) {
      int length = change.bytes.length;
      switch (fateOfAll < 2 ? fateOfAll : random.nextInt(4)) {
        case 1 -> content = change.applyTo(content);
        case 2 -> content = change.applyTo(content, 0, random.nextInt(length + 1));
        case 3 -> {
          for (int at = 0; at < length; at += SECTOR_BYTES) {
            if (random.nextInt(8) > 0) {
              content = change.applyTo(content, at, Math.min(length, at + SECTOR_BYTES));
            }
          }
        }
        default -> {}
      }
    }
    return new SimulatedFile(content);
  }
}
