package io.warrenmq.contract;

import org.junit.jupiter.api.Nested;

/** The whole contract, for an AMQP broker whose {@code channel_max} is 16. */
abstract class AmqpContract extends ClientContract {
  @Override
  protected abstract FaultyBroker broker();

  @Nested
  class Refusals extends RefusalsContract {
    Refusals() {
      super(broker());
    }
  }

  @Nested
  class Frames extends FramesContract {
    Frames() {
      super(broker());
    }
  }

  @Nested
  class Links extends LinksContract {
    Links() {
      super(broker());
    }
  }

  @Nested
  class Outages extends OutagesContract {
    Outages() {
      super(broker());
    }
  }

  @Nested
  class SpringInterop extends SpringInteropContract {
    SpringInterop() {
      super(broker());
    }
  }
}
