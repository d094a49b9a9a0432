package io.warrenmq.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * What a command reads and writes.
 *
 * @param out unlike {@code System.out} it reports a failed write, after which nothing may be
 *     acknowledged
 */
public record Terminal(
    InputStream in, OutputStream out, PrintStream err, Map<String, String> environment) {
  private static final int BUFFER_BYTES = 64 << 10;

  public static Terminal ofProcess() {
    OutputStream out =
        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), BUFFER_BYTES);
    return new Terminal(System.in, out, System.err, System.getenv());
  }

  /** Never from the command line, where other users of the machine would see it. */
  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on JDK 25.
  String readPassword() throws IOException {
    Console console = in.equals(System.in) ? System.console() : null;
    char[] typed = console == null ? null : console.readPassword("Password: ");
    String password =
        typed != null
            ? new String(typed)
            : new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
    if (password == null || password.isEmpty()) {
      throw new IOException("no password was given");
    }
    return password;
  }

  /** Writes one line of the result. */
  void print(String line) {
    write(printable(line) + "\n");
  }

  void write(String text) {
    try {
      out.write(text.getBytes(UTF_8));
      out.flush();
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot write the output: " + failure.getMessage(), failure);
    }
  }

  /** Writes one line beside the result. */
  void remark(String line) {
    err.println(printable(line));
  }

  /** Names are other people's text, and must not steer the terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }
}
