package io.warrenmq.broker.store;

import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A fuzz target for Jazzer: any bytes as the records of a segment, an index or a checkpoint, or as
 * a message, under checksums that are right. The store must open or name the damage, and repair
 * must get through.
 */
public final class LogFuzzer {
  private static final long SALT = 7;
  private static final Message MESSAGE = Numbered.message(1, Address.of("", "q"), true, 0);
  private static final int LENGTH = MessageCodec.length(MESSAGE);

  private LogFuzzer() {}

  /** Valid inputs to start from. The first byte chooses where the rest goes. */
  static List<byte[]> seeds() {
    MessageCodec codec = new MessageCodec();
    int prefix = codec.encodePrefix(MESSAGE);
    byte[] message =
        ByteBuffer.allocate(LENGTH).put(codec.prefix(), 0, prefix).put(MESSAGE.content()).array();
    return List.of(
        seed(0, bytes(laterOps())),
        seed(1, bytes(indexOps())),
        seed(2, bytes(checkpointOps())),
        seed(3, message));
  }

  /** Writes the seeds into a folder. */
  public static void main(String[] arguments) throws IOException {
    for (byte[] seed : seeds()) {
      Files.write(Path.of(arguments[0], "seed-" + seed[0]), seed);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length < 1 + Integer.BYTES) {
      return;
    }
    int place = input[0] & 3;
    byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
    if (place == 3) {
      asMessage(bytes);
      return;
    }
    SimulatedDisk disk = new SimulatedDisk();
    write(disk, FileNames.segment(1), 1, 2, bytes(firstOps()));
    write(disk, FileNames.index(1), 1, 0, place == 1 ? bytes : bytes(indexOps()));
    for (String name : List.of(FileNames.CHECKPOINT, FileNames.CHECKPOINT_COPY)) {
      write(disk, name, 2, 0, place == 2 ? bytes : bytes(checkpointOps()));
    }
    write(disk, FileNames.segment(2), 2, 2, place == 0 ? bytes : bytes(laterOps()));
    new Salvage(disk).lanes();
    try {
      new Store(disk, SampleStore.SETTINGS, new Alarms()).close();
    } catch (DamageException named) {
      if (seeds().stream().anyMatch(seed -> Arrays.equals(seed, input))) {
        throw named;
      }
    }
  }

  private static void asMessage(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
    ByteBuffer.wrap(bytes).putInt((int) crc.getValue());
    try {
      Message message = new MessageCodec().decode(bytes, 0, bytes.length);
      if (MessageCodec.length(message) != bytes.length) {
        throw new AssertionError("a message changed its length");
      }
      message.properties();
    } catch (MalformedException named) {
      // The one way in which it may fail.
    }
  }

  private static Ops firstOps() {
    return place(place(new Ops(), Ops.ENQUEUE, 0, 0), Ops.ENQUEUE, 1, LENGTH);
  }

  private static Ops laterOps() {
    Ops ops = place(place(new Ops().number(Ops.OPENED), Ops.MOVE, 0, 0), Ops.ENQUEUE, 2, LENGTH);
    place(ops, Ops.SPILL, 3, 0).number(Ops.REMOVE).number(256).number(1).number(1);
    ops.number(Ops.RETURNED).number(256).number(2).number(1);
    ops.number(Ops.DEFINE).number(1).blob(new byte[] {1, 'k', 0, 0, 0, 0});
    return ops.number(Ops.UNDEFINE).number(1).number(Ops.UNDELIVERED).number(256).number(2);
  }

  private static Ops place(Ops ops, int op, int sequence, int offset) {
    ops.number(op).number(256).number(sequence).number(offset);
    return ops.number(LENGTH).number(MESSAGE.bodySize()).number(1);
  }

  private static Run run() {
    Run run = new Run(256, true, new Segment(1), 0);
    run.indexOffset = FileHeader.BYTES;
    for (int i = 0; i < 2; i++) {
      run.append(
          i,
          FileHeader.BYTES + Block.HEADER_BYTES + i * LENGTH,
          LENGTH,
          MESSAGE.bodySize(),
          LENGTH);
    }
    return run;
  }

  private static Ops indexOps() {
    Ops ops = new Ops();
    run().writeEntries(ops);
    return ops;
  }

  private static Ops checkpointOps() {
    Ops ops = new Ops().number(Ops.SEGMENT).number(1);
    ops.number(new Block(FileHeader.BYTES, 2 * LENGTH, firstOps().length()).end());
    ops.number(new Block(FileHeader.BYTES, 0, indexOps().length()).end());
    run().writeSummary(ops.number(Ops.RUN).number(1));
    return ops.number(Ops.END);
  }

  private static byte[] bytes(Ops ops) {
    return Arrays.copyOf(ops.bytes(), ops.length());
  }

  private static byte[] seed(int place, byte[] bytes) {
    return ByteBuffer.allocate(1 + bytes.length).put((byte) place).put(bytes).array();
  }

  private static void write(
      SimulatedDisk disk, String name, long number, int messages, byte[] bytes) throws IOException {
    Ops ops = new Ops();
    // A number below 128 takes one byte, which is then replaced.
    for (int i = 0; i < bytes.length; i++) {
      ops.number(0);
    }
    System.arraycopy(bytes, 0, ops.bytes(), 0, bytes.length);
    try (Disk.File file = disk.create(name)) {
      BlockWriter writer =
          new BlockWriter(file, new FileHeader(number, SALT, 0), ByteBuffer.allocate(512));
      writer.append(Collections.nCopies(messages, MESSAGE), messages * LENGTH, ops);
      writer.flush();
    }
  }
}
