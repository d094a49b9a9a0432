package io.warrenmq.broker.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The data directory. A write lasts through a power cut only after {@link File#sync}, and a new,
 * renamed or deleted name only after {@link #syncDirectory}.
 */
public interface Disk extends Closeable {
  /** Names a file to a person, in an error. */
  String describe(String name);

  List<String> list() throws IOException;

  /** Opens a file that exists, for reading and writing. */
  File open(String name) throws IOException;

  /** Makes an empty file, in place of any that has the name. */
  File create(String name) throws IOException;

  /** Atomically, in place of any file that has the new name. */
  void rename(String from, String to) throws IOException;

  /** Does nothing if there is no such file. */
  void delete(String name) throws IOException;

  void syncDirectory() throws IOException;

  long freeBytes() throws IOException;

  /** An open file, used by one thread at a time. */
  interface File extends Closeable {
    long size() throws IOException;

    /** Fills the buffer, or throws {@link java.io.EOFException}. */
    void read(ByteBuffer into, long position) throws IOException;

    /** Writes all that remains in the buffer. */
    void write(ByteBuffer bytes, long position) throws IOException;

    void truncate(long size) throws IOException;

    void sync() throws IOException;
  }
}
