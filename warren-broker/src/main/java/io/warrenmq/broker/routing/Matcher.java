package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** Finds those of an exchange's bindings that a message matches. */
interface Matcher {
  /** Throws if the binding makes no sense for this type of exchange. */
  default void check(Binding binding) {}

  void add(Binding binding);

  void remove(Binding binding);

  /** A binding may be added more than once. */
  void match(List<String> keys, Supplier<FieldTable> headers, Collection<Binding> into);
}
