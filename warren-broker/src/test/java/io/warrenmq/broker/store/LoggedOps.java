package io.warrenmq.broker.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.TreeSet;

/** Tells which ops the segments of a directory hold. */
final class LoggedOps {
  private LoggedOps() {}

  static Set<Integer> on(Disk disk) throws IOException {
    Set<Integer> codes = new TreeSet<>();
    for (String name : disk.list().stream().filter(FileNames::isSegment).toList()) {
      try (BlockReader file = new BlockReader(disk, name, ByteBuffer.allocate(4096))) {
        file.scan(
            file.size(),
            (_, bytes) -> {
              for (OpReader ops = new OpReader(bytes); ops.hasMore(); ) {
                int op = ops.nextOp();
                codes.add(op);
                ops.skipFields(op);
              }
            });
      }
    }
    return codes;
  }
}
