package io.warrenmq.bench.process;

import static java.util.Objects.requireNonNull;

import io.warrenmq.bench.load.Endpoint;
import io.warrenmq.bench.load.Load;
import io.warrenmq.bench.load.Workload;
import io.warrenmq.bench.run.Crew;
import io.warrenmq.bench.run.Settings;
import io.warrenmq.peers.RabbitMq;
import io.warrenmq.peers.TestCertificates;
import io.warrenmq.peers.rocketmq.RocketMq;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The brokers that a suite's rows share, each started when it is first needed. For one thread. */
public final class Brokers implements AutoCloseable {
  private static final Workload PRIMER = Workload.parse("persistent=1 confirm=1000 ack=1");

  private final Settings settings;
  private final Crew owner = new Crew();
  private final Map<Boolean, WarrenServer> warrenByTls = new HashMap<>();
  private @Nullable RabbitMq rabbit;
  private @Nullable RocketMq rocket;
  private @Nullable TestCertificates certificates;

  public Brokers(Settings settings) {
    this.settings = settings;
  }

  /** Warren with its default settings. One that has died is replaced. */
  public Endpoint warren(boolean tls) throws Exception {
    WarrenServer server = warrenByTls.get(tls);
    if (server != null && server.process().isAlive()) {
      return endpoint(server.endpoint().port(), tls);
    }
    String[] options =
        !tls
            ? new String[0]
            : new String[] {
              "--tls-cert",
              certificates().serverCertificate().toString(),
              "--tls-key",
              certificates().serverKey().toString()
            };
    server = owner.own(new WarrenServer(settings, List.of(), options));
    warrenByTls.put(tls, server);
    Endpoint endpoint = endpoint(server.endpoint().port(), tls);
    // Lets the JIT compilers of broker and load do their first work outside any row.
    Load.run(endpoint, PRIMER, settings.timing());
    return endpoint;
  }

  /** RabbitMQ with its default settings. One that has died is replaced. */
  public Endpoint rabbit(boolean tls) throws IOException {
    if (rabbit == null || !rabbit.process().isAlive()) {
      rabbit = owner.own(RabbitMq.start(RabbitMq.options().tls(certificates())));
    }
    return endpoint(tls ? rabbit.tlsPort() : rabbit.port(), tls);
  }

  public int rabbitHttpPort() throws IOException {
    rabbit(false);
    return requireNonNull(rabbit).managementPort();
  }

  /** RocketMQ as the tests run it, but with the optimizing compiler. */
  public RocketMq rocket() {
    if (rocket == null) {
      rocket = owner.own(RocketMq.start(RocketMq.options().fullSpeed()));
    }
    return rocket;
  }

  private Endpoint endpoint(int port, boolean tls) throws IOException {
    return tls
        ? new Endpoint(port, certificates().clientContext().getSocketFactory())
        : Endpoint.plain(port);
  }

  private TestCertificates certificates() throws IOException {
    if (certificates == null) {
      certificates = TestCertificates.create(owner.own(Scratch.create()).folder());
    }
    return certificates;
  }

  /** Ends all brokers. Later rows start new ones. */
  @Override
  public void close() {
    owner.close();
    warrenByTls.clear();
    rabbit = null;
    rocket = null;
    certificates = null;
  }
}
