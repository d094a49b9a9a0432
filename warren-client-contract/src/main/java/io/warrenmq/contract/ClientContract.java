package io.warrenmq.contract;

import org.junit.jupiter.api.Nested;

/** The part of the contract that holds on every broker. A transport's test extends it. */
public abstract class ClientContract {
  protected abstract BrokerUnderTest broker();

  @Nested
  class Sending extends SendingContract {
    Sending() {
      super(broker());
    }
  }

  @Nested
  class Requests extends RequestsContract {
    Requests() {
      super(broker());
    }
  }

  @Nested
  class Receiving extends ReceivingContract {
    Receiving() {
      super(broker());
    }
  }

  @Nested
  class Topology extends TopologyContract {
    Topology() {
      super(broker());
    }
  }

  @Nested
  class Scopes extends ScopesContract {
    Scopes() {
      super(broker());
    }
  }

  @Nested
  class Listening extends ListeningContract {
    Listening() {
      super(broker());
    }
  }

  @Nested
  class Failures extends FailuresContract {
    Failures() {
      super(broker());
    }
  }

  @Nested
  class Closing extends ClosingContract {
    Closing() {
      super(broker());
    }
  }

  @Nested
  class Delays extends DelaysContract {
    Delays() {
      super(broker());
    }
  }

  @Nested
  class Observing extends ObservingContract {
    Observing() {
      super(broker());
    }
  }
}
