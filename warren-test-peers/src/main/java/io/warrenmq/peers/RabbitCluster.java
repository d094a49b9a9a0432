package io.warrenmq.peers;

import java.util.List;
import java.util.stream.Stream;

/** RabbitMQ nodes joined into one cluster. Each can be stopped and started alone. Thread-safe. */
public final class RabbitCluster implements AutoCloseable {
  private final Sandbox sandbox = new Sandbox();
  private final List<RabbitMq> nodes;

  private RabbitCluster(int size, RabbitMq.Options options) {
    nodes = Stream.generate(() -> new RabbitMq(sandbox, options)).limit(size).toList();
  }

  /** Starts three plain nodes and returns when all have joined. */
  public static RabbitCluster start() {
    return start(3, RabbitMq.options());
  }

  /** Starts the nodes and returns when all have joined. */
  public static RabbitCluster start(int size, RabbitMq.Options options) {
    RabbitCluster cluster = new RabbitCluster(size, options);
    RabbitMq first = cluster.node(0);
    // The first node also writes the cookie that the others read.
    first.start();
    List<RabbitMq> others = cluster.nodes.subList(1, size);
    others.parallelStream().forEach(RabbitMq::start);
    others.forEach(node -> node.ctl("join_cluster", first.nodeName()));
    return cluster;
  }

  /** Returns all nodes, running or not. */
  public List<RabbitMq> nodes() {
    return nodes;
  }

  /** Returns a node, counting from 0. */
  public RabbitMq node(int index) {
    return nodes.get(index);
  }

  /** Ends all nodes and deletes their data. */
  @Override
  public void close() {
    sandbox.close();
  }
}
