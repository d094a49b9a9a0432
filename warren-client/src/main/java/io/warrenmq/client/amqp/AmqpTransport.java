package io.warrenmq.client.amqp;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.ConnectionFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.QueueInfo;
import io.warrenmq.client.spi.Outgoing;
import io.warrenmq.client.spi.Puller;
import io.warrenmq.client.spi.Session;
import io.warrenmq.client.spi.Subscriber;
import io.warrenmq.client.spi.Subscription;
import io.warrenmq.client.spi.Transport;
import io.warrenmq.client.spi.TransportSettings;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Speaks AMQP 0-9-1 over up to three connections. One declares and consumes and never publishes, so
 * a broker's alarm does not block it. One carries all ordinary sends. The third is opened for
 * dedicated channels, where users' own code may do anything.
 */
final class AmqpTransport implements Transport {
  static final String DIRECT_REPLY_TO = "amq.rabbitmq.reply-to";

  private final AmqpUri uri;
  private final TransportSettings settings;
  private final EventLoopGroup loops =
      newLoops(Runtime.getRuntime().availableProcessors() > 2 ? 2 : 1);
  private final ExecutorService background =
      Executors.newCachedThreadPool(new DefaultThreadFactory("warren-link", true));
  private final QueueNames names = new QueueNames();
  private final Link consuming;
  private final Link publishing;
  private final AmqpAdmin admin;
  private final Publisher publisher;
  private final DelayRoutes delays;
  private final Sessions sessions;

  private final ReentrantLock dedicatedLock = new ReentrantLock();
  private volatile @Nullable Link dedicated;
  private volatile @Nullable EventLoopGroup dedicatedLoop;
  private volatile boolean closed;

  private AmqpTransport(AmqpUri uri, TransportSettings settings) {
    this.uri = uri;
    this.settings = settings;
    // The native client has only quick notices for these links, even after the pool has stopped.
    ExecutorService inline = new InlineExecutor();
    consuming =
        new Link(uri, settings, "consume", loops.next(), inline, background, settings.restore());
    publishing = new Link(uri, settings, "publish", loops.next(), inline, background, () -> {});
    admin = new AmqpAdmin(consuming, names);
    publisher = new Publisher(publishing, consuming, names);
    delays = new DelayRoutes(admin, consuming);
    sessions = new Sessions(names, delays);
  }

  static AmqpTransport open(AmqpUri uri, TransportSettings settings) {
    AmqpTransport transport = new AmqpTransport(uri, settings);
    try {
      transport.consuming.connect();
      transport.publishing.connect();
      return transport;
    } catch (RuntimeException e) {
      transport.close();
      throw e;
    }
  }

  @Override
  public void send(Outgoing outgoing) {
    if (outgoing.delay().isZero()) {
      publisher.send(Publication.of(outgoing));
    } else {
      delays.routeLater(outgoing, publisher::send);
    }
  }

  /**
   * Reads Spring AMQP's {@code exchange/key} too. A name that the broker made may hold a slash of
   * its own.
   */
  @Override
  public Destination replyDestination(String replyTo) {
    int slash = replyTo.indexOf('/');
    return slash < 0 || replyTo.startsWith(DIRECT_REPLY_TO)
        ? Destination.queue(replyTo)
        : new Destination(replyTo.substring(0, slash), replyTo.substring(slash + 1));
  }

  @Override
  public void declare(Declarable declarable) {
    admin.declare(declarable);
  }

  @Override
  public void delete(Declarable declarable) {
    admin.delete(declarable);
    if (declarable instanceof Exchange exchange) {
      publisher.distrust(exchange.name());
    }
  }

  @Override
  public long purge(Queue queue) {
    return admin.purge(queue);
  }

  @Override
  public Optional<QueueInfo> info(Queue queue) {
    return admin.info(queue);
  }

  @Override
  public Subscription subscribe(Queue queue, int prefetch, boolean ordered, Subscriber subscriber) {
    return AmqpSubscription.open(
        consuming, queue.name(), names.onBroker(queue.name()), prefetch, subscriber);
  }

  @Override
  public Puller pull(Queue queue) {
    return new AmqpPuller(consuming, consuming.openChannel(), true, queue.name(), names);
  }

  @Override
  public Session openSession(boolean transactional) {
    return sessions.open(dedicatedLink(), transactional);
  }

  @Override
  public Optional<String> problem() {
    return publishing
        .problem()
        .or(consuming::problem)
        .or(() -> Optional.ofNullable(dedicated).flatMap(Link::problem));
  }

  @Override
  public <T> Optional<T> unwrap(Class<T> type) {
    if (type != ConnectionFactory.class) {
      return Optional.empty();
    }
    ConnectionFactory factory = uri.newFactory();
    if (uri.tls != null) {
      factory.useSslProtocol(uri.tls);
      factory.enableHostnameVerification();
    }
    return Optional.of(type.cast(factory));
  }

  @Override
  public void close() {
    closed = true;
    Stream.of(consuming, publishing, dedicated)
        .filter(Objects::nonNull)
        .map(Link::close)
        .toList()
        .forEach(CompletableFuture::join);
    Stream.of(loops, dedicatedLoop)
        .filter(Objects::nonNull)
        .forEach(group -> group.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly(2, SECONDS));
    background.shutdownNow();
  }

  private Link dedicatedLink() {
    dedicatedLock.lock();
    try {
      if (closed) {
        throw new ConnectionException("The client is closed", null);
      }
      Link link = dedicated;
      if (link == null) {
        // A loop of its own, as a user's native confirm listener runs on it and may block.
        EventLoopGroup loop = newLoops(1);
        link = new Link(uri, settings, "dedicated", loop.next(), background, background, () -> {});
        dedicatedLoop = loop;
        dedicated = link;
        link.connectInBackground();
      }
      return link;
    } finally {
      dedicatedLock.unlock();
    }
  }

  /** Not daemons: a program that only listens stays alive until it closes its client. */
  @SuppressWarnings("deprecation") // Its successor is not in Netty 4.1, which Spring Boot 3 has.
  private static EventLoopGroup newLoops(int threads) {
    return new NioEventLoopGroup(threads, new DefaultThreadFactory("warren-io", false));
  }
}
