package io.warrenmq.conformance;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass on Warren and on RabbitMQ, with the same expectations. */
@ParameterizedClass(name = "{0}")
@EnumSource(Peer.Kind.class)
abstract class OnBothBrokers extends BrokerFixture {
  @Parameter Peer.Kind kind;

  @Override
  Peer peer() {
    return kind.shared();
  }
}
