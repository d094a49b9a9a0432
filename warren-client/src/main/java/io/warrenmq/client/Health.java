package io.warrenmq.client;

import java.util.List;

/**
 * The state of a client or a listener at one moment.
 *
 * @param problems one line for each thing that is wrong
 */
public record Health(List<String> problems) {
  public Health {
    problems = List.copyOf(problems);
  }

  public boolean isHealthy() {
    return problems.isEmpty();
  }
}
