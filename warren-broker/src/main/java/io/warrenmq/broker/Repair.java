package io.warrenmq.broker;

import io.warrenmq.broker.routing.Rebuild;
import io.warrenmq.broker.store.Disk;
import io.warrenmq.broker.store.LocalDisk;
import io.warrenmq.broker.store.Salvage;
import io.warrenmq.broker.store.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Moves a damaged store's files aside and writes a new one in their place. The name of the
 * directory that they are in tells how far it has come, so a repair that is cut off can be run
 * again.
 */
final class Repair {
  private static final String MOVING = "repair.moving";
  private static final String READING = "repair.reading";
  private static final String DONE = "before-repair-";

  private Repair() {}

  static boolean isUnfinished(Disk disk) throws IOException {
    List<String> names = disk.list();
    return names.contains(MOVING) || names.contains(READING);
  }

  static RepairReport run(Path path) throws IOException {
    // Opening would make the directory, or change the permissions of one that is not the broker's.
    if (!LocalDisk.isDataDirectory(path)) {
      throw new IOException(path + " is not a Warren data directory");
    }
    try (LocalDisk disk = LocalDisk.open(path)) {
      if (!isUnfinished(disk) && Salvage.isSound(disk)) {
        return new RepairReport(Optional.empty(), 0, 0, List.of());
      }
      if (!disk.list().contains(READING)) {
        moveAside(disk);
      }
      for (String halfWritten : Salvage.ownFiles(disk)) {
        disk.delete(halfWritten);
      }
      Rebuild.Result result;
      try (LocalDisk original = LocalDisk.open(disk.directory().resolve(READING))) {
        result = Rebuild.run(original, disk, StoreSettings.of(Broker.builder().limits()));
      }
      return new RepairReport(
          Optional.of(keep(disk)), result.saved(), result.lost(), result.findings());
    }
  }

  private static void moveAside(LocalDisk disk) throws IOException {
    try (LocalDisk aside = LocalDisk.open(disk.directory().resolve(MOVING))) {
      for (String name : Salvage.ownFiles(disk)) {
        Files.move(disk.directory().resolve(name), aside.directory().resolve(name));
      }
      aside.syncDirectory();
    }
    disk.syncDirectory();
    disk.rename(MOVING, READING);
    disk.syncDirectory();
  }

  private static Path keep(LocalDisk disk) throws IOException {
    int number = 1;
    while (disk.list().contains(DONE + number)) {
      number++;
    }
    disk.rename(READING, DONE + number);
    disk.syncDirectory();
    return disk.directory().resolve(DONE + number);
  }
}
