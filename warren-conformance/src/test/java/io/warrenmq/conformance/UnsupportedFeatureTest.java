package io.warrenmq.conformance;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What RabbitMQ has and Warren lacks is refused by name, never ignored. */
class UnsupportedFeatureTest extends BrokerFixture {
  @Override
  Peer peer() {
    return Peer.Kind.WARREN.shared();
  }

  @Test
  void streamsAreRefused() throws Exception {
    assertPreconditionFails(
        "invalid arg 'x-queue-type' for " + queue("q") + ": \"unsupported queue type 'stream'\"",
        it -> it.queueDeclare("q", true, false, false, table("x-queue-type", "stream")));
    declare("q");
    assertPreconditionFails(
        "invalid arg 'x-stream-offset' for " + queue("q") + " of queue type rabbit_classic_queue",
        it -> Inbox.of(it, "q", "x-stream-offset", "first"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"x-local-random", "x-random", "x-modulus-hash", "x-recent-history", "x-jms-topic"})
  void otherExchangeTypesAreRefused(String type) throws Exception {
    assertPreconditionFails(
        "unknown exchange type '" + type + "'", it -> it.exchangeDeclare("x", type));
  }
}
