package io.warrenmq.contract;

import java.util.Set;

/** A running broker for the contract. Tests use names of their own, so they can share it. */
public interface BrokerUnderTest {
  /** What {@code Warren.connect} takes. */
  String uri();

  /** A test that needs one of these asserts that the client refuses it by name. */
  default Set<Feature> lacks() {
    return Set.of();
  }
}
