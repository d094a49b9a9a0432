package io.warrenmq.broker.store;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The states that the model went through, one for each whole operation. After a crash the broker
 * must be in one of them, and in none older than the last that a client was told of.
 */
final class History {
  /** The keys of the items that a client has seen. */
  final Set<String> delivered = new HashSet<>();

  private final List<Model.Stored> states = new ArrayList<>();
  private int confirmed;
  private int numbers;

  void record(Model model) {
    Model.Stored state = model.stored();
    if (states.isEmpty() || !states.getLast().equals(state)) {
      states.add(state);
    }
  }

  /** Records the model, and returns the action that rules out all older states. */
  Runnable confirmation(Model model) {
    record(model);
    int index = states.size() - 1;
    return () -> confirmed = Math.max(confirmed, index);
  }

  List<Model.Stored> allowed() {
    return states.subList(confirmed, states.size());
  }

  int newNumber() {
    return ++numbers;
  }

  History copy() {
    History copy = new History();
    copy.states.addAll(allowed());
    copy.delivered.addAll(delivered);
    copy.numbers = numbers;
    return copy;
  }
}
