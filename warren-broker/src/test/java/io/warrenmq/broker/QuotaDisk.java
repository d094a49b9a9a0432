package io.warrenmq.broker;

import io.warrenmq.broker.store.Disk;
import io.warrenmq.broker.store.LocalDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A real directory that is full at a given size. The write that fills it is done in part. */
record QuotaDisk(LocalDisk real, long capacity) implements Disk {
  @Override
  public long freeBytes() {
    return capacity
        - Arrays.stream(real.directory().toFile().listFiles())
            .mapToLong(java.io.File::length)
            .sum();
  }

  @Override
  public String describe(String name) {
    return real.describe(name);
  }

  @Override
  public List<String> list() throws IOException {
    return real.list();
  }

  @Override
  public File open(String name) throws IOException {
    return new QuotaFile(this, real.open(name));
  }

  @Override
  public File create(String name) throws IOException {
    return new QuotaFile(this, real.create(name));
  }

  @Override
  public void rename(String from, String to) throws IOException {
    real.rename(from, to);
  }

  @Override
  public void delete(String name) throws IOException {
    real.delete(name);
  }

  @Override
  public void syncDirectory() throws IOException {
    real.syncDirectory();
  }

  @Override
  public void close() throws IOException {
    real.close();
  }

  private record QuotaFile(QuotaDisk disk, File real) implements File {
    @Override
    public void write(ByteBuffer bytes, long position) throws IOException {
      long room = Math.max(0, real.size() + Math.max(0, disk.freeBytes()) - position);
      if (room < bytes.remaining()) {
        real.write(bytes.slice(bytes.position(), (int) room), position);
        throw new IOException("No space left on device");
      }
      real.write(bytes, position);
    }

    @Override
    public long size() throws IOException {
      return real.size();
    }

    @Override
    public void read(ByteBuffer into, long position) throws IOException {
      real.read(into, position);
    }

    @Override
    public void truncate(long size) throws IOException {
      real.truncate(size);
    }

    @Override
    public void sync() throws IOException {
      real.sync();
    }

    @Override
    public void close() throws IOException {
      real.close();
    }
  }
}
