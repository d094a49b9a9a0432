package io.warrenmq.rocketmq;

import io.warrenmq.contract.BrokerUnderTest;
import io.warrenmq.contract.ClientContract;
import io.warrenmq.contract.Feature;
import io.warrenmq.peers.rocketmq.RocketMq;
import java.util.Set;

class RocketMqContractTest extends ClientContract {
  @Override
  protected BrokerUnderTest broker() {
    return new BrokerUnderTest() {
      @Override
      public String uri() {
        return RocketMq.shared().uri().toString();
      }

      // Each is a row in docs/rocketmq.md.
      @Override
      public Set<Feature> lacks() {
        return Set.of(
            Feature.NATIVE_CHANNEL,
            Feature.TRANSACTIONS,
            Feature.QUEUE_ARGUMENTS,
            Feature.HEADERS_EXCHANGES,
            Feature.EXCHANGE_BINDINGS,
            Feature.AMQP_PROPERTIES,
            Feature.EMPTY_BODIES,
            Feature.PURGE);
      }
    };
  }
}
