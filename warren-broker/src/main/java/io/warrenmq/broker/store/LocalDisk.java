package io.warrenmq.broker.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A directory of the file system, locked against a second broker while it is open. */
public final class LocalDisk implements Disk {
  private static final String LOCK_FILE = "lock";

  /** Closing any handle on a file drops the process's lock, so a second one must not be opened. */
  private static final Set<Path> openInThisJvm = ConcurrentHashMap.newKeySet();

  /** The JDK copies a heap buffer through a direct one of its size, and keeps that. */
  private static final int TRANSFER_BYTES = 1 << 20;

  private final Path directory;
  private final FileStore fileStore;
  private final FileChannel lock;

  private LocalDisk(Path directory) throws IOException {
    this.directory = directory;
    this.fileStore = Files.getFileStore(directory);
    this.lock = lock(directory);
  }

  /** Opens the directory, making it if need be, and leaves it readable by its owner alone. */
  public static LocalDisk open(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      createDurably(directory.toAbsolutePath());
    }
    Path real = directory.toRealPath();
    if (!openInThisJvm.add(real)) {
      throw inUse(real);
    }
    try {
      if (isPosix(real)) {
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwx------"));
      }
      return new LocalDisk(real);
    } catch (IOException | RuntimeException failure) {
      openInThisJvm.remove(real);
      throw failure;
    }
  }

  /** Whether a broker has used the directory, or one of which it is a backup. */
  public static boolean isDataDirectory(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return false;
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .anyMatch(name -> name.equals(LOCK_FILE) || FileNames.isOwn(name));
    }
  }

  private static void createDurably(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      createDurably(parent);
    }
    if (Files.isRegularFile(directory)) {
      throw new IOException(directory + " is a file, not a directory");
    }
    Files.createDirectories(directory);
    if (parent != null) {
      sync(parent);
    }
  }

  private static FileChannel lock(Path directory) throws IOException {
    FileChannel channel = FileChannel.open(directory.resolve(LOCK_FILE), CREATE, WRITE);
    try {
      if (channel.tryLock() == null) {
        throw inUse(directory);
      }
      return channel;
    } catch (IOException | OverlappingFileLockException failure) {
      channel.close();
      throw failure instanceof IOException io ? io : inUse(directory);
    }
  }

  private static IOException inUse(Path directory) {
    return new IOException(
        "another broker is using the data directory "
            + directory
            + "; stop it, or choose another directory");
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static void sync(Path directory) throws IOException {
    // Windows cannot open a directory, and journals its changes without being asked.
    if (isPosix(directory)) {
      try (FileChannel channel = FileChannel.open(directory, READ)) {
        channel.force(true);
      }
    }
  }

  public Path directory() {
    return directory;
  }

  @Override
  public String describe(String name) {
    return directory.resolve(name).toString();
  }

  @Override
  public List<String> list() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Override
  public File open(String name) throws IOException {
    return new LocalFile(FileChannel.open(directory.resolve(name), READ, WRITE));
  }

  @Override
  public File create(String name) throws IOException {
    return new LocalFile(
        FileChannel.open(directory.resolve(name), READ, WRITE, CREATE, TRUNCATE_EXISTING));
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Files.move(directory.resolve(from), directory.resolve(to), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(String name) throws IOException {
    Files.deleteIfExists(directory.resolve(name));
  }

  @Override
  public void syncDirectory() throws IOException {
    sync(directory);
  }

  @Override
  public long freeBytes() throws IOException {
    return fileStore.getUsableSpace();
  }

  @Override
  public void close() throws IOException {
    try {
      lock.close();
    } finally {
      openInThisJvm.remove(directory);
    }
  }

  private record LocalFile(FileChannel channel) implements File {
    @Override
    public long size() throws IOException {
      return channel.size();
    }

    @Override
    public void read(ByteBuffer into, long position) throws IOException {
      for (long at = position; into.hasRemaining(); ) {
        int count = channel.read(nextPiece(into), at);
        if (count < 0) {
          throw new EOFException("the file ends at offset " + at);
        }
        into.position(into.position() + count);
        at += count;
      }
    }

    @Override
    public void write(ByteBuffer bytes, long position) throws IOException {
      for (long at = position; bytes.hasRemaining(); ) {
        int count = channel.write(nextPiece(bytes), at);
        bytes.position(bytes.position() + count);
        at += count;
      }
    }

    private static ByteBuffer nextPiece(ByteBuffer buffer) {
      return buffer.slice(buffer.position(), Math.min(buffer.remaining(), TRANSFER_BYTES));
    }

    @Override
    public void truncate(long size) throws IOException {
      channel.truncate(size);
    }

    @Override
    public void sync() throws IOException {
      channel.force(false);
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
