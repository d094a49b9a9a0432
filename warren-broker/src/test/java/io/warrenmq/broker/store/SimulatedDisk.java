package io.warrenmq.broker.store;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A directory in memory that keeps no more through a power cut than {@link Disk} promises. */
final class SimulatedDisk implements Disk {
  enum Call {
    READ,
    WRITE,
    TRUNCATE,
    SYNC,
    CREATE,
    RENAME,
    DELETE,
    SYNC_DIRECTORY
  }

  enum Fate {
    DONE,
    FAILS,
    /** For a sync: it returns as if it were not in the code. */
    SKIPPED
  }

  /** Hears of each call before it has any effect. */
  interface Watcher {
    Fate before(Call call, String name);
  }

  /** Takes away the file's name, and gives it the new one unless that is null. */
  private record NameChange(SimulatedFile file, String name) {
    void applyTo(Map<String, SimulatedFile> names) {
      names.values().remove(file);
      if (name != null) {
        names.put(name, file);
      }
    }
  }

  private final TreeMap<String, SimulatedFile> names = new TreeMap<>();
  private final TreeMap<String, SimulatedFile> durableNames = new TreeMap<>();
  private final List<NameChange> unsynced = new ArrayList<>();
  private final SplittableRandom failures = new SplittableRandom(1);

  volatile Watcher watcher = (_, _) -> Fate.DONE;
  volatile long freeBytes = 1L << 40;
  private int openFiles;

  /** Any of the unsynced changes of names last, and each file has its own luck. */
  synchronized SimulatedDisk afterPowerCut(SplittableRandom random) {
    TreeMap<String, SimulatedFile> left = new TreeMap<>(durableNames);
    unsynced.stream().filter(_ -> random.nextBoolean()).forEach(change -> change.applyTo(left));
    SimulatedDisk image = new SimulatedDisk();
    left.forEach((name, file) -> image.put(name, file.afterPowerCut(random)));
    return image;
  }

  /** What a killed process leaves: all can be read, and what was not synced still is not. */
  synchronized SimulatedDisk copy() {
    IdentityHashMap<SimulatedFile, SimulatedFile> copies = new IdentityHashMap<>();
    UnaryOperator<SimulatedFile> copyOf = file -> copies.computeIfAbsent(file, SimulatedFile::copy);
    SimulatedDisk image = new SimulatedDisk();
    names.forEach((name, file) -> image.names.put(name, copyOf.apply(file)));
    durableNames.forEach((name, file) -> image.durableNames.put(name, copyOf.apply(file)));
    unsynced.forEach(was -> image.unsynced.add(new NameChange(copyOf.apply(was.file), was.name)));
    return image;
  }

  private void put(String name, SimulatedFile file) {
    names.put(name, file);
    durableNames.put(name, file);
  }

  /** Puts a file there behind the store's back. */
  synchronized void put(String name, byte[] content) {
    put(name, new SimulatedFile(content));
  }

  synchronized byte[] content(String name) {
    return names.get(name).content().clone();
  }

  synchronized Map<String, ByteBuffer> contents() {
    Map<String, ByteBuffer> contents = new TreeMap<>();
    names.forEach((name, file) -> contents.put(name, ByteBuffer.wrap(file.content())));
    return contents;
  }

  synchronized long usedBytes() {
    return names.values().stream().mapToLong(file -> file.content().length).sum();
  }

  synchronized int openFiles() {
    return openFiles;
  }

  /** Returns whether the call is to have its effect. */
  private boolean admit(Call call, String name, Runnable onFailure) throws IOException {
    Fate fate = watcher.before(call, name);
    if (fate == Fate.FAILS) {
      onFailure.run();
      throw new IOException("Input/output error");
    }
    return fate == Fate.DONE;
  }

  private boolean admit(Call call, String name) throws IOException {
    return admit(call, name, () -> {});
  }

  private SimulatedFile existing(String name) throws NoSuchFileException {
    SimulatedFile file = names.get(name);
    if (file == null) {
      throw new NoSuchFileException(name);
    }
    return file;
  }

  private void name(SimulatedFile file, String name) {
    NameChange change = new NameChange(file, name);
    change.applyTo(names);
    unsynced.add(change);
  }

  @Override
  public String describe(String name) {
    return name;
  }

  @Override
  public synchronized List<String> list() {
    return List.copyOf(names.keySet());
  }

  @Override
  public synchronized File open(String name) throws IOException {
    return new Handle(name, existing(name));
  }

  @Override
  public synchronized File create(String name) throws IOException {
    admit(Call.CREATE, name);
    if (!names.containsKey(name)) {
      name(new SimulatedFile(new byte[0]), name);
    }
    existing(name).truncate(0);
    return open(name);
  }

  @Override
  public synchronized void rename(String from, String to) throws IOException {
    admit(Call.RENAME, to);
    name(existing(from), to);
  }

  @Override
  public synchronized void delete(String name) throws IOException {
    if (names.containsKey(name) && admit(Call.DELETE, name)) {
      name(existing(name), null);
    }
  }

  @Override
  public synchronized void syncDirectory() throws IOException {
    if (admit(Call.SYNC_DIRECTORY, "")) {
      durableNames.clear();
      durableNames.putAll(names);
      unsynced.clear();
    }
  }

  @Override
  public long freeBytes() {
    return freeBytes;
  }

  @Override
  public void close() {}

  private final class Handle implements File {
    private final String name;
    private final SimulatedFile file;
    private boolean closed;

    Handle(String name, SimulatedFile file) {
      this.name = name;
      this.file = file;
      openFiles++;
    }

    private byte[] content() {
      if (closed) {
        throw new AssertionError(name + " is used after it was closed");
      }
      return file.content();
    }

    @Override
    public long size() {
      synchronized (SimulatedDisk.this) {
        return content().length;
      }
    }

    @Override
    public void read(ByteBuffer into, long position) throws IOException {
      synchronized (SimulatedDisk.this) {
        admit(Call.READ, name);
        if (position + into.remaining() > content().length) {
          throw new EOFException("the file ends at offset " + content().length);
        }
        into.put(content(), (int) position, into.remaining());
      }
    }

    @Override
    public void write(ByteBuffer bytes, long position) throws IOException {
      synchronized (SimulatedDisk.this) {
        content();
        byte[] all = new byte[bytes.remaining()];
        byte[] half = new byte[all.length / 2];
        bytes.get(bytes.position(), half).get(all);
        admit(Call.WRITE, name, () -> file.write((int) position, half));
        file.write((int) position, all);
      }
    }

    @Override
    public void truncate(long size) throws IOException {
      synchronized (SimulatedDisk.this) {
        admit(Call.TRUNCATE, name);
        file.truncate((int) size);
      }
    }

    @Override
    public void sync() throws IOException {
      synchronized (SimulatedDisk.this) {
        if (admit(Call.SYNC, name, () -> file.failSync(failures))) {
          file.sync();
        }
      }
    }

    @Override
    public void close() {
      synchronized (SimulatedDisk.this) {
        openFiles -= closed ? 0 : 1;
        closed = true;
      }
    }
  }
}
