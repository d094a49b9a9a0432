package io.warrenmq.client;

/** A piece of topology, as an immutable value. */
public sealed interface Declarable permits Exchange, Queue, Binding {

  /** What declaring an exchange or a queue does about the one that the broker has. */
  enum Mode {
    /** Creates it if it is missing, and fails if it exists with other settings. */
    CREATE_OR_MATCH,
    /** Creates it if it is missing, and otherwise takes it as it is. */
    CREATE_OR_USE,
    /** Takes it as it is, and fails if it is missing. */
    MUST_EXIST
  }
}
