package io.warrenmq.broker.connection;

import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Consumer;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.SharedPrefetch;

/** A consumer as its channel knows it. It brings the queue's calls over to the channel's loop. */
final class Subscription implements Consumer.Sink {
  final Consumer consumer;

  /** The consumer tag as every delivery repeats it. */
  final byte[] encodedTag;

  final Deliveries deliveries;
  private final Connection connection;
  private final Runnable markReady;

  Subscription(
      Queue queue,
      Consumer.Options options,
      SharedPrefetch shared,
      Deliveries deliveries,
      Connection connection) {
    this.consumer = new Consumer(queue, options, shared, this);
    this.encodedTag = Wire.encode(out -> Wire.writeShortString(out, options.tag()));
    this.deliveries = deliveries;
    this.connection = connection;
    this.markReady = () -> connection.deliverSoon(this);
  }

  String tag() {
    return consumer.options().tag();
  }

  @Override
  public void ready() {
    if (connection.loop.isCurrent()) {
      markReady.run();
    } else {
      connection.loop.execute(markReady);
    }
  }

  @Override
  public void cancelled() {
    connection.loop.execute(() -> deliveries.onQueueDeleted(this));
  }
}
