package io.warrenmq.contract;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.BrokerBuilder;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/**
 * The contract on Warren's own broker, which is started here so that it can be restarted and
 * proxied.
 */
class EmbeddedContractTest extends AmqpContract {
  private static Path data;
  private static Broker running;

  @BeforeAll
  static void start(@TempDir Path folder) {
    data = folder;
    running = settings().start();
  }

  @AfterAll
  static void stop() {
    running.close();
  }

  private static BrokerBuilder settings() {
    return Broker.builder().dataDirectory(data).channelMax(16);
  }

  @Override
  protected FaultyBroker broker() {
    return new FaultyBroker() {
      @Override
      public String uri() {
        return running.uri().toString();
      }

      @Override
      public int port() {
        return running.port();
      }

      @Override
      public void restart() {
        running.close();
        running = settings().replacing(running).start();
      }

      @Override
      public void alarm(boolean raised) {
        if (raised) {
          running.management().blockPublishers("a test");
        } else {
          running.management().unblockPublishers();
        }
      }
    };
  }
}
