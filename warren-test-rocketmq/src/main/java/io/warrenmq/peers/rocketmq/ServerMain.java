package io.warrenmq.peers.rocketmq;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.rocketmq.broker.BrokerController;
import org.apache.rocketmq.broker.BrokerStartup;
import org.apache.rocketmq.namesrv.NamesrvStartup;

/** What a child JVM runs. Its arguments: the role, a properties file, a file to make once ready. */
final class ServerMain {
  private ServerMain() {}

  public static void main(String[] args) throws Exception {
    new Thread(ServerMain::haltWithParent).start();
    String[] configuration = {"-c", args[1]};
    if (args[0].equals("namesrv")) {
      NamesrvStartup.main(configuration);
    } else {
      register(BrokerStartup.start(BrokerStartup.createBrokerController(configuration)));
    }
    Files.createFile(Path.of(args[2]));
  }

  /** Left alone, a broker often takes ten seconds to register. */
  private static void register(BrokerController broker) throws Exception {
    String name = broker.getBrokerConfig().getBrokerName();
    do {
      broker.registerBrokerAll(true, false, true);
      Thread.sleep(50);
    } while (!broker
        .getBrokerOuterAPI()
        .getBrokerClusterInfo()
        .getBrokerAddrTable()
        .containsKey(name));
  }

  /** The pipe closes however the parent ends, even if it is killed. */
  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
      Runtime.getRuntime().halt(0);
    } catch (IOException _) {
      Runtime.getRuntime().halt(1);
    }
  }
}
