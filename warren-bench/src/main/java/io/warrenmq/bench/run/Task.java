package io.warrenmq.bench.run;

/** Work that may fail in any way. */
@FunctionalInterface
public interface Task {
  void run() throws Exception;
}
