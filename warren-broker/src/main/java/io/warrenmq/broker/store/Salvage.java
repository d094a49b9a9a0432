package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What can still be read of a damaged directory, which it never changes. Where it cannot tell
 * whether a message was removed, it keeps it. It holds every message's location in the heap.
 */
public final class Salvage {
  /** The lane of messages whose own is unknown. No queue has it, since ids start at 1. */
  private static final long NO_LANE = 0;

  private static final int WINDOW_BYTES = 256 << 10;

  private final Disk disk;
  private final DamagedFiles files;
  private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES);
  private final SortedMap<Long, Definition> definitions = new TreeMap<>();
  private final SortedMap<Long, NavigableMap<Long, Location>> lanes = new TreeMap<>();
  private final List<String> damage = new ArrayList<>();
  private boolean opsLost;
  private boolean removalsLost;

  /** Whether a broker would start on it. One that is too new for this release is refused. */
  public static boolean isSound(Disk disk) throws IOException {
    List<String> names = disk.list();
    try {
      if (!Recovery.isNew(names)) {
        new Recovery(disk, new Ledger(disk), ByteBuffer.allocate(WINDOW_BYTES)).check(names);
      }
      return true;
    } catch (DamageException damaged) {
      return false;
    }
  }

  /** The names of the store's own files, as against any others in its directory. */
  public static List<String> ownFiles(Disk disk) throws IOException {
    return disk.list().stream().filter(FileNames::isOwn).toList();
  }

  public Salvage(Disk disk) throws IOException {
    this.disk = disk;
    this.files = new DamagedFiles(disk);
    long next = 0;
    for (String name : List.of(FileNames.CHECKPOINT, FileNames.CHECKPOINT_COPY)) {
      Ledger ledger = new Ledger(disk);
      long covered = readCheckpoint(name, ledger);
      if (next == 0 && covered > 0) {
        next = covered;
        adopt(ledger);
      }
    }
    if (next == 0) {
      next = doWithoutCheckpoint();
    }
    for (long last = Math.max(next, Recovery.lastSegment(files.names())); next <= last; next++) {
      replay(next);
    }
    lanes.values().removeIf(Map::isEmpty);
  }

  /** By id; the caller may change them. */
  public SortedMap<Long, Definition> definitions() {
    return definitions;
  }

  /** Those that hold messages. */
  public Set<Long> lanes() {
    return lanes.keySet();
  }

  List<Location> locations(long lane) {
    return List.copyOf(lane(lane).values());
  }

  Disk disk() {
    return disk;
  }

  /** A line for each damaged place. */
  public List<String> damage() {
    return damage;
  }

  /** Whether changes of any kind are missing, and with them what they were. */
  public boolean opsLost() {
    return opsLost;
  }

  /** Whether messages that were acknowledged may be back. */
  public boolean removalsLost() {
    return opsLost || removalsLost;
  }

  private NavigableMap<Long, Location> lane(long id) {
    return lanes.computeIfAbsent(id, _ -> new TreeMap<>());
  }

  /** Returns the first segment that it does not cover, or 0 if it is damaged. */
  private long readCheckpoint(String name, Ledger ledger) throws IOException {
    try {
      long next = Checkpoint.read(disk, name, ledger, window).nextSegment();
      if (files.header(name) != null) {
        return next;
      }
      damage.add(name + " belongs to another data directory");
    } catch (DamageException damaged) {
      damage.add(name + " is damaged at offset " + damaged.offset() + ": " + damaged.problem());
    }
    return 0;
  }

  private void adopt(Ledger checkpoint) throws IOException {
    adoptDefinitions(checkpoint);
    for (Segment segment : checkpoint.segments.values()) {
      long number = segment.number;
      Map<Long, OpReader> index = new HashMap<>();
      damage.addAll(
          files.walk(
              FileNames.index(number),
              number,
              segment.indexLength,
              (block, entries) -> index.put(block.offset(), entries)));
      Map<Long, NavigableMap<Long, Location>> logged = new HashMap<>();
      damage.addAll(
          files.walk(
              FileNames.segment(number),
              number,
              segment.length,
              (block, ops) -> collect(number, block, ops, logged)));
      for (Run run : segment.runs) {
        adopt(run, index.get(run.indexOffset), logged.getOrDefault(run.lane, new TreeMap<>()));
      }
    }
  }

  private void adoptDefinitions(Ledger checkpoint) throws MalformedException {
    for (Map.Entry<Long, byte[]> definition : checkpoint.definitions.entrySet()) {
      definitions.put(definition.getKey(), Definition.decode(definition.getValue()));
    }
  }

  private static void collect(
      long segment, Block block, OpReader ops, Map<Long, NavigableMap<Long, Location>> into)
      throws IOException {
    while (ops.hasMore()) {
      int op = ops.nextOp();
      if (op == Ops.ENQUEUE || op == Ops.MOVE) {
        Location at = Placement.read(ops, block).in(segment);
        into.computeIfAbsent(at.lane(), _ -> new TreeMap<>()).put(at.sequence(), at);
      } else {
        ops.skipFields(op);
      }
    }
  }

  /** Takes a run's entries from the index or else from the ops that the index was made of. */
  private void adopt(Run run, @Nullable OpReader index, NavigableMap<Long, Location> logged) {
    List<Location> entries = index == null ? null : indexed(run, index);
    if (entries == null) {
      entries =
          List.copyOf(logged.subMap(run.firstSequence(), true, run.lastSequence, true).values());
    }
    // The checkpoint tells which entries are gone by their places, which takes the very same list.
    boolean exact = entries.size() == run.count();
    removalsLost |= !exact;
    opsLost |= entries.size() < run.count();
    for (int i = 0; i < entries.size(); i++) {
      if (!exact || run.nextLive(i) == i) {
        lane(run.lane).put(entries.get(i).sequence(), entries.get(i));
      }
    }
  }

  private static @Nullable List<Location> indexed(Run run, OpReader index) {
    try {
      run.readEntries(index);
    } catch (MalformedException ofAnotherRun) {
      return null;
    }
    List<Location> entries = new ArrayList<>();
    for (int i = 0; i < run.count(); i++) {
      entries.add(run.locationAt(i));
    }
    run.unload();
    return entries;
  }

  /** Replays all older segments that are left, then takes what definitions the two files have. */
  private long doWithoutCheckpoint() throws IOException {
    opsLost = true;
    FileHeader header = files.header(FileNames.CHECKPOINT);
    header = header != null ? header : files.header(FileNames.CHECKPOINT_COPY);
    long next = header != null ? header.number() : Math.max(1, Recovery.lastSegment(files.names()));
    for (String name : files.names()) {
      if (FileNames.isSegment(name) && FileNames.number(name) < next) {
        replay(FileNames.number(name));
      }
    }
    Ledger parts = new Ledger(disk);
    for (String name : List.of(FileNames.CHECKPOINT, FileNames.CHECKPOINT_COPY)) {
      files.walk(name, next, DamagedFiles.OPEN_ENDED, (_, ops) -> Checkpoint.apply(ops, parts));
    }
    adoptDefinitions(parts);
    return next;
  }

  private void replay(long segment) throws IOException {
    FileHeader following = files.header(FileNames.segment(segment + 1));
    long length = following == null ? DamagedFiles.OPEN_ENDED : following.previousLength();
    DamagedFiles.Visitor replayer =
        new DamagedFiles.Visitor() {
          @Override
          public void ops(Block block, OpReader ops) throws IOException {
            while (ops.hasMore()) {
              apply(ops.nextOp(), ops, segment, block);
            }
          }

          @Override
          public void gap(@Nullable Block block) throws IOException {
            opsLost = true;
            if (block != null) {
              keepMessagesOf(segment, block);
            }
          }
        };
    damage.addAll(files.walk(FileNames.segment(segment), segment, length, replayer));
  }

  private void apply(int op, OpReader ops, long segment, Block block) throws IOException {
    switch (op) {
      case Ops.ENQUEUE -> {
        Location at = Placement.read(ops, block).in(segment);
        // A number is used again only once all from there on were removed.
        lane(at.lane()).tailMap(at.sequence()).clear();
        lane(at.lane()).put(at.sequence(), at);
      }
      case Ops.MOVE -> {
        Location at = Placement.read(ops, block).in(segment);
        if (opsLost || lane(at.lane()).containsKey(at.sequence())) {
          lane(at.lane()).put(at.sequence(), at);
        }
      }
      case Ops.REMOVE -> {
        NavigableMap<Long, Location> lane = lane(ops.number());
        long from = ops.number();
        lane.subMap(from, ops.numberAfter(from)).clear();
      }
      case Ops.DEFINE -> definitions.put(ops.number(), Definition.decode(ops.blob()));
      case Ops.UNDEFINE -> definitions.remove(ops.number());
      default -> ops.skipFields(op);
    }
  }

  /** Without its ops nothing tells a block's messages apart but their own checksums. */
  private void keepMessagesOf(long segment, Block block) throws IOException {
    ByteBuffer bytes;
    try (Disk.File file = disk.open(FileNames.segment(segment))) {
      long there = Math.min(block.messagesLength(), file.size() - block.messagesOffset());
      bytes = ByteBuffer.allocate((int) there);
      file.read(bytes, block.messagesOffset());
    }
    NavigableMap<Long, Location> unplaced = lane(NO_LANE);
    for (int at = 0, length; (length = MessageCodec.measure(bytes.array(), at)) > 0; at += length) {
      long sequence = unplaced.size();
      int offset = (int) block.messagesOffset() + at;
      unplaced.put(sequence, new Location(NO_LANE, sequence, true, segment, offset, length));
    }
  }
}
