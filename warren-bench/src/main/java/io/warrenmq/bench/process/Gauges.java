package io.warrenmq.bench.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a child JVM uses. Resident memory and file handles can be read on Linux only. */
public record Gauges(ProcessHandle process) {
  /** The JVM option that {@link #directMegabytes} needs. */
  public static final String TRACKING = "-XX:NativeMemoryTracking=summary";

  /** After a full collection. */
  public double heapMegabytes() throws IOException, InterruptedException {
    return Programs.number(ask("GC.class_histogram"), "Total +\\d+ +(\\d+)") / 1e6;
  }

  /** The JVM books direct buffers as "Other". */
  public double directMegabytes() throws IOException, InterruptedException {
    return Programs.number(ask("VM.native_memory"), "Other \\(reserved=\\d+KB, committed=(\\d+)KB")
        * 1024
        / 1e6;
  }

  public double residentMegabytes() throws IOException {
    return Programs.number(Files.readString(proc("status")), "VmRSS:\\s+(\\d+)") * 1024 / 1e6;
  }

  public double threads() throws IOException {
    return Programs.number(Files.readString(proc("status")), "Threads:\\s+(\\d+)");
  }

  public double fileHandles() throws IOException {
    try (Stream<Path> handles = Files.list(proc("fd"))) {
      return (double) handles.count();
    }
  }

  public double cpuSeconds() {
    return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  private Path proc(String file) {
    return Path.of("/proc", Long.toString(process.pid()), file);
  }

  private String ask(String question) throws IOException, InterruptedException {
    return Programs.run(Programs.jdk("jcmd", Long.toString(process.pid()), question));
  }
}
