package io.warrenmq.broker.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a stalled queue from pinning the disk: it copies what is left in a sparse segment to the
 * end of the log. Only segments that are under half full are copied, so a byte copied frees more
 * than a byte. One thread.
 */
final class Compactor {
  /**
   * About what any copy takes for its headers, so that a lone small message is not copied for ever.
   */
  private static final int FRAMING_BYTES = 96;

  private final Ledger ledger;
  private final Journal journal;
  private final MessageReader reader;
  private final StoreSettings settings;

  Compactor(Ledger ledger, Journal journal, MessageReader reader, StoreSettings settings) {
    this.ledger = ledger;
    this.journal = journal;
    this.reader = reader;
    this.settings = settings;
  }

  /** Copies a slice if sparse segments waste more than is allowed. Returns its batch, or 0. */
  long compact(long allowedGarbage) throws IOException {
    Segment sparsest = sparsestIfOver(allowedGarbage);
    return sparsest == null ? 0 : copySlice(sparsest);
  }

  private @Nullable Segment sparsestIfOver(long allowedGarbage) {
    Segment sparsest = null;
    double lowestFill = 0.5;
    long garbage = 0;
    for (Segment segment : ledger.segments.headMap(ledger.segments.lastKey()).values()) {
      long cost = Math.max(segment.fileBytes + segment.indexLength, settings.fileCostBytes());
      long live = segment.neededBytes() + FRAMING_BYTES;
      double fill = (double) live / cost;
      if (!segment.isDead() && fill < 0.5) {
        garbage += cost - live;
        if (fill < lowestFill) {
          lowestFill = fill;
          sparsest = segment;
        }
      }
    }
    return garbage > allowedGarbage ? sparsest : null;
  }

  private long copySlice(Segment segment) throws IOException {
    List<Location> slice = firstLive(segment);
    List<List<Location>> bodies = new ArrayList<>();
    for (int start = 0, end = 1; end <= slice.size(); end++) {
      if (end == slice.size() || slice.get(end).offset() != slice.get(start).offset()) {
        bodies.add(slice.subList(start, end));
        start = end;
      }
    }
    List<StoredMessage> read = reader.read(bodies.stream().map(body -> body.getFirst()).toList());
    long batch = 0;
    SharedBody shared = new SharedBody();
    for (int i = 0; i < read.size(); i++) {
      shared.reset(bodies.get(i).size());
      for (Location at : bodies.get(i)) {
        batch = journal.place(Ops.MOVE, at.lane(), at.sequence(), read.get(i).message(), shared);
      }
    }
    return batch;
  }

  /**
   * In the file's order, which puts lanes that share a body side by side, but never against that of
   * a run: a lane can take up a shared body after one that lies further on.
   */
  private List<Location> firstLive(Segment segment) throws IOException {
    record Ranked(int rank, Location location) {}
    List<Ranked> ranked = new ArrayList<>();
    for (Run run : segment.runs) {
      ledger.index.loaded(run);
      int furthest = 0;
      for (int i = run.nextLive(0); i >= 0; i = run.nextLive(i + 1)) {
        Location location = run.locationAt(i);
        furthest = Math.max(furthest, location.offset());
        ranked.add(new Ranked(furthest, location));
      }
    }
    ranked.sort(Comparator.comparingInt(Ranked::rank));
    List<Location> live = ranked.stream().map(Ranked::location).toList();
    long bytes = 0;
    for (int i = 1; i < live.size(); i++) {
      if (live.get(i).offset() != live.get(i - 1).offset()) {
        bytes += live.get(i - 1).length();
        if (bytes >= settings.compactionSliceBytes()) {
          return live.subList(0, i);
        }
      }
    }
    return live;
  }
}
