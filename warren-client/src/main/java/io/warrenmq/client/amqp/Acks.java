package io.warrenmq.client.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import io.warrenmq.client.Message;
import io.warrenmq.client.spi.Incoming;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Acknowledges a channel's deliveries in batches. A cumulative ack covers only a run of finished
 * deliveries from the oldest on; those behind an unfinished one are acknowledged singly. Acks go
 * out once they make up a quarter of the prefetch, or else after a moment.
 */
final class Acks {
  private static final Logger LOG = LoggerFactory.getLogger(Acks.class);
  private static final long LINGER_MILLIS = 5;

  /** With over half of the prefetch in use, the broker may be waiting for the acks. */
  private static final long CROWDED_LINGER_MILLIS = 1;

  private final Link link;
  private final Channel channel;
  private final int prefetch;
  private final int batch;

  // Guarded by this.
  private List<Delivery> settled = new ArrayList<>();

  private boolean flushDue;
  private boolean lingering;

  /**
   * Confined to the loop. It closes the ring of deliveries that the broker still waits for, so the
   * oldest comes after it.
   */
  private final Place ring = new Place();

  private int inRing;

  Acks(Link link, Channel channel, int prefetch) {
    this.link = link;
    this.channel = channel;
    this.prefetch = prefetch;
    batch = Math.max(1, prefetch / 4);
  }

  /** To be called on the loop. */
  Incoming track(long tag, Message message) {
    Delivery delivery = new Delivery(tag, message, ++inRing > prefetch / 2);
    delivery.insertBefore(ring);
    return delivery;
  }

  private void settle(Delivery delivery) {
    boolean now;
    boolean soon;
    synchronized (this) {
      settled.add(delivery);
      now = settled.size() >= batch && !flushDue;
      flushDue |= now;
      soon = !flushDue && !lingering;
      lingering |= soon;
    }
    if (now) {
      link.onLoop(this::flush);
    } else if (soon) {
      link.onLoopAfter(
          delivery.crowded ? CROWDED_LINGER_MILLIS : LINGER_MILLIS,
          () -> {
            synchronized (this) {
              lingering = false;
            }
            flush();
          });
    }
  }

  /** To be called on the loop. */
  void flush() {
    List<Delivery> due;
    synchronized (this) {
      due = settled;
      settled = new ArrayList<>();
      flushDue = false;
    }
    inRing -= due.size();
    try {
      write(due);
    } catch (IOException | ShutdownSignalException e) {
      LOG.debug("The channel is gone, so the broker will deliver its messages again", e);
    }
  }

  private void write(List<Delivery> due) throws IOException {
    for (Delivery delivery : due) {
      delivery.due = true;
      if (delivery.released) {
        delivery.leave();
        channel.basicReject(delivery.tag, true);
      }
    }
    long upTo = 0;
    while (ring.next instanceof Delivery oldest && oldest.due) {
      oldest.leave();
      upTo = oldest.tag;
    }
    if (upTo > 0) {
      channel.basicAck(upTo, true);
    }
    for (Delivery delivery : due) {
      if (delivery.leave()) {
        channel.basicAck(delivery.tag, false);
      }
    }
  }

  /** A place in a ring, which can be left without a search. */
  private static class Place {
    Place previous = this;
    Place next = this;

    void insertBefore(Place other) {
      previous = other.previous;
      next = other;
      previous.next = this;
      other.previous = this;
    }

    /** Returns false if it had left already. */
    boolean leave() {
      boolean wasIn = next != this;
      previous.next = next;
      next.previous = previous;
      previous = this;
      next = this;
      return wasIn;
    }
  }

  private final class Delivery extends Place implements Incoming {
    final long tag;
    final boolean crowded;
    private final Message message;
    boolean released;
    boolean due;

    Delivery(long tag, Message message, boolean crowded) {
      this.tag = tag;
      this.crowded = crowded;
      this.message = message;
    }

    @Override
    public Message message() {
      return message;
    }

    @Override
    public void ack() {
      settle(this);
    }

    @Override
    public void release() {
      released = true;
      settle(this);
    }
  }
}
