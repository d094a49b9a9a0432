package io.warrenmq.bench.process;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A temporary folder that is deleted at close. */
public record Scratch(Path folder) implements Closeable {
  public static Scratch create() throws IOException {
    return new Scratch(Files.createTempDirectory("warren-bench-"));
  }

  @Override
  public void close() throws IOException {
    FileSystemUtils.deleteRecursively(folder);
  }
}
