package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads messages from segments, neighbours with one call. One thread. */
final class MessageReader {
  private static final int OPEN_FILES = 16;

  /** Reading this much that is not wanted costs less than another call. */
  private static final int SKIPPED_BYTES = 8 << 10;

  private final Disk disk;
  private final int bufferBytes;
  private final MessageCodec codec = new MessageCodec();
  private final Map<Long, Disk.File> files = new LinkedHashMap<>(OPEN_FILES, 0.75f, true);
  private byte[] buffer = {};

  MessageReader(Disk disk, int bufferBytes) {
    this.disk = disk;
    this.bufferBytes = bufferBytes;
  }

  /** Reads up to the first message that fails, and throws if that is the first of all. */
  List<StoredMessage> read(List<Location> locations) throws IOException {
    List<StoredMessage> messages = new ArrayList<>(locations.size());
    try {
      while (messages.size() < locations.size()) {
        readStretch(
            locations.subList(messages.size(), stretchEnd(locations, messages.size())), messages);
      }
    } catch (IOException failure) {
      if (messages.isEmpty()) {
        throw failure;
      }
    }
    return messages;
  }

  private int stretchEnd(List<Location> locations, int start) {
    Location first = locations.get(start);
    int end = start + 1;
    for (Location last = first; end < locations.size(); last = locations.get(end++)) {
      Location next = locations.get(end);
      if (next.segment() != first.segment()
          || next.offset() < last.offset()
          || next.offset() - last.offset() - last.length() > SKIPPED_BYTES
          || next.offset() + next.length() - first.offset() > bufferBytes) {
        break;
      }
    }
    return end;
  }

  private void readStretch(List<Location> stretch, List<StoredMessage> into) throws IOException {
    Location first = stretch.getFirst();
    Location last = stretch.getLast();
    int length = last.offset() + last.length() - first.offset();
    if (buffer.length == 0) {
      buffer = new byte[bufferBytes];
    }
    byte[] bytes = length <= buffer.length ? buffer : new byte[length];
    file(first.segment()).read(ByteBuffer.wrap(bytes, 0, length), first.offset());
    for (Location at : stretch) {
      try {
        int start = at.offset() - first.offset();
        into.add(
            new StoredMessage(
                at.sequence(), at.durable(), codec.decode(bytes, start, at.length())));
      } catch (MalformedException malformed) {
        String name = disk.describe(FileNames.segment(at.segment()));
        throw new DamageException(name, at.offset(), malformed.problem());
      }
    }
  }

  private Disk.File file(long segment) throws IOException {
    Disk.File file = files.get(segment);
    if (file == null) {
      if (files.size() == OPEN_FILES) {
        forget(files.keySet().iterator().next());
      }
      file = disk.open(FileNames.segment(segment));
      files.put(segment, file);
    }
    return file;
  }

  void forget(long segment) throws IOException {
    Disk.File file = files.remove(segment);
    if (file != null) {
      file.close();
    }
  }

  void closeFiles() throws IOException {
    for (long segment : List.copyOf(files.keySet())) {
      forget(segment);
    }
  }
}
