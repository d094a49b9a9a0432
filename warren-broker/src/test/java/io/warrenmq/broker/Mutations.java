package io.warrenmq.broker;

import java.util.Random;

/** Stands in for a fuzzer in the quick tests. */
public final class Mutations {
  private Mutations() {}

  /** A copy with up to three bytes changed. */
  public static byte[] of(byte[] seed, Random random) {
    byte[] bytes = seed.clone();
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      int at = random.nextInt(bytes.length);
      bytes[at] =
          (byte)
              (random.nextBoolean() ? random.nextInt(256) : bytes[at] ^ (1 << random.nextInt(8)));
    }
    return bytes;
  }
}
