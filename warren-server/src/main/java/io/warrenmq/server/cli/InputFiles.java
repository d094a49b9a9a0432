package io.warrenmq.server.cli;

import io.warrenmq.server.http.HttpLimits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that options name. Each refusal names the file. */
final class InputFiles {
  private static final int CONFIG_BYTES = 1 << 20;

  private InputFiles() {}

  static byte[] definitions(Path file) throws IOException {
    return read(file, HttpLimits.LARGE_BODY_BYTES);
  }

  static byte[] config(Path file) throws IOException {
    return read(file, CONFIG_BYTES);
  }

  private static byte[] read(Path file, int mostBytes) throws IOException {
    // The JDK's own message would not say which file it means.
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a directory, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(mostBytes + 1);
      if (content.length > mostBytes) {
        throw new IOException(file + " is larger than " + (mostBytes >> 20) + " MiB");
      }
      return content;
    }
  }
}
