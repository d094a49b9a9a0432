package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;

/** Writes what was salvaged into an empty directory, as a new log. One thread. */
public final class Rewrite implements AutoCloseable {
  private static final int MESSAGES_PER_READ = 16;

  /** What became of a lane's messages. */
  public record Copied(long saved, long lost) {}

  private final Salvage salvage;
  private final MessageReader reader;
  private final Store store;

  /** Counted across lanes, since several may be merged into one. */
  private long sequence;

  public Rewrite(Salvage salvage, Disk target, StoreSettings settings) throws IOException {
    this.salvage = salvage;
    this.reader = new MessageReader(salvage.disk(), settings.bufferBytes());
    this.store = new Store(target, settings, new Alarms());
  }

  /** Appends the messages that are whole to a lane of the new log. */
  public Copied copy(long fromLane, long toLane) throws IOException {
    List<Location> all = salvage.locations(fromLane);
    long saved = 0;
    for (int done = 0; done < all.size(); ) {
      List<StoredMessage> whole =
          read(all.subList(done, Math.min(all.size(), done + MESSAGES_PER_READ)));
      for (StoredMessage stored : whole) {
        store.journal().enqueue(toLane, sequence++, stored.message(), new SharedBody());
      }
      saved += whole.size();
      done += Math.max(1, whole.size());
      if (store.journal().congested()) {
        store.flush();
      }
    }
    return new Copied(saved, all.size() - saved);
  }

  /**
   * As far as the first that is damaged. Any other failure may pass, so it is no loss to accept.
   */
  private List<StoredMessage> read(List<Location> locations) throws IOException {
    try {
      return reader.read(locations);
    } catch (DamageException | NoSuchFileException damaged) {
      return List.of();
    } catch (EOFException cutShort) {
      return locations.size() == 1 ? List.of() : read(locations.subList(0, 1));
    }
  }

  /** Writes the salvage's definitions as they are now. When it returns, all is durable. */
  public void finish() throws IOException {
    for (Map.Entry<Long, Definition> entry : salvage.definitions().entrySet()) {
      store.definitions().save(entry.getKey(), entry.getValue().kind(), entry.getValue().fields());
    }
    store.flush();
  }

  @Override
  public void close() throws IOException {
    try (store) {
      reader.closeFiles();
    }
  }
}
