package io.warrenmq.bench.run;

import java.util.function.Consumer;

/** A measurement that can be chosen by name, and fails alone. */
public record Row(String name, Measurement measurement) {
  /** Hands over each figure as soon as it is known. */
  @FunctionalInterface
  public interface Measurement {
    void run(Consumer<Figure> figures) throws Exception;
  }
}
