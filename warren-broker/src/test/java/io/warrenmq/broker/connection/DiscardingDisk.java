package io.warrenmq.broker.connection;

import io.warrenmq.broker.store.Disk;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.List;

/** Keeps nothing, so that a fuzzer can start a broker for each input. */
final class DiscardingDisk implements Disk, Disk.File {
  @Override
  public String describe(String name) {
    return name;
  }

  @Override
  public List<String> list() {
    return List.of();
  }

  @Override
  public File open(String name) {
    return this;
  }

  @Override
  public File create(String name) {
    return this;
  }

  @Override
  public void rename(String from, String to) {}

  @Override
  public void delete(String name) {}

  @Override
  public void syncDirectory() {}

  @Override
  public long freeBytes() {
    return Long.MAX_VALUE;
  }

  @Override
  public long size() {
    return 0;
  }

  @Override
  public void read(ByteBuffer into, long position) throws EOFException {
    throw new EOFException();
  }

  @Override
  public void write(ByteBuffer bytes, long position) {
    bytes.position(bytes.limit());
  }

  @Override
  public void truncate(long size) {}

  @Override
  public void sync() {}

  @Override
  public void close() {}
}
