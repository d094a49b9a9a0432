package io.warrenmq.broker;

import io.warrenmq.broker.store.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A broker's directory, held for as long as it runs. A temporary one is deleted at close. */
record DataDirectory(LocalDisk disk, boolean temporary) implements AutoCloseable {
  static DataDirectory open(@Nullable Path chosen) throws IOException {
    Path path = chosen != null ? chosen : Files.createTempDirectory("warren-");
    LocalDisk disk = LocalDisk.open(path);
    try {
      if (Repair.isUnfinished(disk)) {
        throw new IOException("the repair of " + path + " was cut off; run 'warren repair' again");
      }
    } catch (IOException failure) {
      disk.close();
      throw failure;
    }
    return new DataDirectory(disk, chosen == null);
  }

  @Override
  public void close() throws IOException {
    List<String> leftovers;
    try (disk) {
      leftovers = temporary ? disk.list() : List.of();
    }
    for (String name : leftovers) {
      disk.delete(name);
    }
    if (temporary) {
      Files.delete(disk.directory());
    }
  }
}
