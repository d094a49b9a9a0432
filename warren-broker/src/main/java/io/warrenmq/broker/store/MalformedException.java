package io.warrenmq.broker.store;

import java.io.IOException;

/** Bytes that make no sense. Whoever knows their file and offset reports them as damage. */
final class MalformedException extends IOException {
  private static final long serialVersionUID = 1;

  private final String problem;

  MalformedException(String problem) {
    super(problem);
    this.problem = problem;
  }

  String problem() {
    return problem;
  }
}
