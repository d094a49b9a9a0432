package io.warrenmq.server;

import io.warrenmq.server.cli.Cli;
import io.warrenmq.server.cli.Terminal;

/** The {@code warren} program. */
public final class Main {
  static final String LOG_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

  private Main() {}

  public static void main(String[] arguments) {
    // Any other command says what went wrong in one line of its own.
    boolean serves = arguments.length > 0 && arguments[0].equals("serve");
    System.getProperties().putIfAbsent(LOG_LEVEL, serves ? "info" : "off");
    // Sampling for leaked buffers costs a tenth of the speed; the tests check every buffer.
    System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
    System.exit(Cli.run(Terminal.ofProcess(), arguments));
  }
}
