package io.warrenmq.broker.store;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Wire;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;

/**
 * All that is durable beside messages: users, virtual hosts, exchanges, queues, bindings. Each is a
 * kind and a field table under an id, and goes through the same log as messages. Any thread.
 */
public final class Definitions {
  private final Journal journal;
  private final AtomicLong lastId;
  private final AtomicLong latestBatch = new AtomicLong();
  private SortedMap<Long, byte[]> recovered;

  Definitions(Journal journal, SortedMap<Long, byte[]> recovered) {
    this.journal = journal;
    this.recovered = new TreeMap<>(recovered);
    this.lastId = new AtomicLong(recovered.isEmpty() ? 0 : recovered.lastKey());
  }

  /** Whether the data directory held none at the start. */
  public boolean noneRecovered() {
    return recovered.isEmpty();
  }

  /** Visits those of a kind that were there at the start, oldest first. */
  public void forEachRecovered(String kind, ObjLongConsumer<FieldTable> visitor) {
    recovered.forEach((id, bytes) -> {
      ByteBuf in = Unpooled.wrappedBuffer(bytes);
      if (Wire.readShortString(in).equals(kind)) {
        visitor.accept(Wire.readTable(in), id);
      }
    });
  }

  void forgetRecovered() {
    recovered = new TreeMap<>();
  }

  /** An id that nothing has, above 0. */
  public long newId() {
    return lastId.incrementAndGet();
  }

  /** Adds the definition, or replaces the one with its id. */
  public void save(long id, String kind, FieldTable fields) {
    byte[] bytes =
        Wire.encode(out -> {
          Wire.writeShortString(out, kind);
          Wire.writeTable(out, fields);
        });
    latestBatch.accumulateAndGet(journal.define(id, bytes), Math::max);
  }

  public void delete(long id) {
    latestBatch.accumulateAndGet(journal.undefine(id), Math::max);
  }

  /** The batch whose sync makes every change to a definition so far durable. */
  public long latestBatch() {
    return latestBatch.get();
  }
}
