package io.warrenmq.client.amqp;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pipelines all ordinary sends over a few channels. Its state is confined to the link's loop, which
 * also does the writing.
 */
final class Publisher {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
  private static final int MAX_CHANNELS = 32;
  private static final long SWEEP_MILLIS = 500;
  private static final long REOPEN_MILLIS = 100;

  private final Link link;
  private final Link declaring;
  private final QueueNames names;
  private final Inbox<Publication> inbox;

  private final Map<String, Lane> lanes = new HashMap<>();
  private final List<Lane> withChannel = new ArrayList<>();
  private final Deque<Lane> inLine = new ArrayDeque<>();
  private final List<ConfirmChannel> channels = new ArrayList<>();
  private final Deque<ConfirmChannel> free = new ArrayDeque<>();
  private boolean opening;
  private boolean sweeping;

  Publisher(Link link, Link declaring, QueueNames names) {
    this.link = link;
    this.declaring = declaring;
    this.names = names;
    inbox = new Inbox<>(link, this::accept, this::pump);
    link.watchers.add(this::pump);
    declaring.watchers.add(() -> link.onLoop(this::pump));
  }

  void send(Publication publication) {
    inbox.add(publication);
  }

  /** Has the next send to a deleted exchange go alone, so that its refusal is certain. */
  void distrust(String exchange) {
    link.onLoop(() -> Optional.ofNullable(lanes.get(exchange)).ifPresent(Lane::distrust));
  }

  private void accept(Publication publication) {
    Lane lane = lanes.computeIfAbsent(publication.destination.exchange(), _ -> new Lane());
    lane.add(publication);
    joinLine(lane);
    if (!sweeping) {
      sweeping = true;
      link.onLoopAfter(SWEEP_MILLIS, this::sweep);
    }
  }

  private void joinLine(Lane lane) {
    if (lane.channel == null && !lane.inLine && lane.hasWaiting()) {
      lane.inLine = true;
      inLine.add(lane);
    }
  }

  private void pump() {
    // After a reconnect, a send must not overtake the declaration of its exchange or queue.
    if (!link.isReady() || !declaring.isReady()) {
      return;
    }
    boolean crowded = !inLine.isEmpty() && channels.size() >= maxChannels();
    if (crowded) {
      takeBackIdleChannels();
    }
    while (!inLine.isEmpty() && !free.isEmpty()) {
      Lane lane = inLine.remove();
      lane.inLine = false;
      lane.channel = free.remove();
      withChannel.add(lane);
    }
    if (!inLine.isEmpty() && !crowded) {
      openChannel();
    }
    boolean takeTurns = crowded && !inLine.isEmpty();
    boolean wasted = false;
    for (Lane lane : withChannel) {
      ConfirmChannel channel = requireNonNull(lane.channel);
      // While others wait in line, a busy lane lets its channel drain.
      if (!takeTurns || channel.isIdle()) {
        lane.write(channel, link);
        wasted |= takeTurns && channel.isIdle() && !lane.hasWaiting();
      }
    }
    if (wasted) {
      link.onLoop(this::pump);
    }
  }

  private void takeBackIdleChannels() {
    int wanted = inLine.size();
    // Last those that replies are due on, which the next exchange's refusal would cut off.
    for (boolean evenWithReplies : new boolean[] {false, true}) {
      for (Iterator<Lane> owners = withChannel.iterator();
          owners.hasNext() && free.size() < wanted; ) {
        Lane lane = owners.next();
        ConfirmChannel channel = requireNonNull(lane.channel);
        if (channel.isIdle() && (evenWithReplies || !channel.awaitsReplies())) {
          owners.remove();
          lane.channel = null;
          free.add(channel);
          joinLine(lane);
        }
      }
    }
  }

  private int maxChannels() {
    int allowed = requireNonNull(link.connection()).getChannelMax();
    return allowed == 0 ? MAX_CHANNELS : Math.min(allowed, MAX_CHANNELS);
  }

  private void openChannel() {
    if (opening) {
      return;
    }
    opening = true;
    link.inBackground(() -> {
      Channel channel = null;
      try {
        channel = link.openChannel();
        // Not confirmSelect(), whose own books on each send cost a seventh of the time.
        channel.rpc(new AMQP.Confirm.Select.Builder().build());
        Channel opened = channel;
        link.onLoop(() -> adopt(opened));
      } catch (IOException | RuntimeException e) {
        LOG.debug("No channel to publish on yet", e);
        if (channel != null) {
          link.closeChannel(channel);
        }
        link.onLoopAfter(
            REOPEN_MILLIS,
            () -> {
              opening = false;
              pump();
            });
      }
    });
  }

  private void adopt(Channel opened) {
    ConfirmChannel channel = new ConfirmChannel(link, opened, names, this::pump);
    opening = false;
    channels.add(channel);
    free.add(channel);
    opened.addShutdownListener(cause -> link.onLoop(() -> closed(channel, cause)));
    pump();
  }

  private void closed(ConfirmChannel channel, ShutdownSignalException cause) {
    channels.remove(channel);
    free.remove(channel);
    Optional<Lane> owner = withChannel.stream().filter(lane -> lane.channel == channel).findFirst();
    channel.closed(
        AmqpErrors.describe(cause),
        unconfirmed ->
            owner.ifPresent(lane -> {
              withChannel.remove(lane);
              lane.closed(channel, unconfirmed, cause);
              joinLine(lane);
            }));
    pump();
  }

  private void sweep() {
    channels.forEach(ConfirmChannel::sweep);
    lanes.values().forEach(Lane::sweep);
    inLine.removeIf(lane -> !lane.hasWaiting());
    lanes.values().removeIf(lane -> lane.channel == null && !lane.hasWaiting());
    pump();
    sweeping =
        lanes.values().stream().anyMatch(Lane::hasWaiting)
            || channels.stream().anyMatch(channel -> !channel.isIdle() || channel.awaitsReplies());
    if (sweeping) {
      link.onLoopAfter(SWEEP_MILLIS, this::sweep);
    }
  }
}
