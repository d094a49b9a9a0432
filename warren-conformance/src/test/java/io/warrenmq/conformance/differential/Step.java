package io.warrenmq.conformance.differential;

import java.io.IOException;

/** One thing that one of a sequence's clients does. */
record Step(int client, String text, Action action) {
  interface Action {
    /** Returns the broker's answer, or null if the step has none. */
    Object run(Client client) throws IOException;
  }

  @Override
  public String toString() {
    return "client " + client + ": " + text;
  }
}
