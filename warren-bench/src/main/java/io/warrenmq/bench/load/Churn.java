package io.warrenmq.bench.load;

import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Task;
import io.warrenmq.bench.run.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Things that are made and ended over and over, each step waiting for its answer. */
public enum Churn {
  /** Connects, logs in, opens a channel and closes the connection. */
  CONNECTIONS,
  /** Opens a channel and closes it. */
  CHANNELS,
  /** Declares a durable queue, binds it and deletes it. */
  QUEUES;

  private static final int CLIENTS = 4;

  /** Rounds a second, of four clients together. */
  public double rate(Endpoint endpoint, Timing timing) throws Exception {
    try (Crew crew = new Crew()) {
      List<Task> clients = new ArrayList<>();
      for (int i = 0; i < CLIENTS; i++) {
        Control control = crew.own(new Control(endpoint));
        clients.add(() -> round(endpoint, control));
      }
      return timing.repeat(crew, clients);
    }
  }

  public void round(Endpoint endpoint, Control control) throws IOException {
    switch (this) {
      case CONNECTIONS -> new Control(endpoint).signOff();
      case CHANNELS -> control.openAndCloseChannel();
      case QUEUES -> {
        String queue = "churn." + UUID.randomUUID();
        control.declareQueue(queue, Map.of());
        control.bind(queue, "amq.direct", queue, Map.of());
        control.deleteQueue(queue);
      }
    }
  }
}
