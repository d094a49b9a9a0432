package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.server.cli.Cli;
import io.warrenmq.server.cli.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.Map;

/**
 * Runs the common commands once. The build has the JVM archive the classes that this loads, and the
 * launcher starts from that archive.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes the data directory. */
  static void main(String[] arguments) throws IOException {
    System.setProperty(Main.LOG_LEVEL, "error");
    PipedInputStream announcement = new PipedInputStream(Short.MAX_VALUE);
    OutputStream out = new PipedOutputStream(announcement);
    Thread.ofPlatform()
        .start(() ->
            run(out, Map.of(), "serve", "--port=0", "--http-port=0", "--data=" + arguments[0]));

    String ready = new BufferedReader(new InputStreamReader(announcement, UTF_8)).readLine();
    String uri = "amqp://guest:guest@" + ready.substring(ready.indexOf("://") + "://".length());
    Map<String, String> environment = Map.of("WARREN_URI", uri);
    OutputStream unread = OutputStream.nullOutputStream();
    run(unread, environment, "declare", "--queue=rehearsal");
    run(unread, environment, "send", "--key=rehearsal", "Hello");
    run(unread, environment, "receive", "--queue=rehearsal", "--count=1");
    System.exit(0);
  }

  private static void run(OutputStream out, Map<String, String> environment, String... command) {
    int status =
        Cli.run(new Terminal(InputStream.nullInputStream(), out, System.err, environment), command);
    if (status != 0) {
      Runtime.getRuntime().halt(status);
    }
  }
}
