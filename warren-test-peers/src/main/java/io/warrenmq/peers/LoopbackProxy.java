package io.warrenmq.peers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP relay to a loopback port that fails on command, as a network does. Thread-safe. */
public final class LoopbackProxy implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final ServerSocket listener;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final AtomicInteger accepted = new AtomicInteger();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("loopback-proxy").daemon().factory());
  private volatile int targetPort;
  private volatile boolean refusing;
  private volatile Duration delay = Duration.ZERO;
  private boolean requestsStalled;
  private boolean repliesStalled;

  private LoopbackProxy(int targetPort) throws IOException {
    this.targetPort = targetPort;
    this.listener = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());
  }

  /** Starts relaying from a free port to the given one. */
  public static LoopbackProxy to(int targetPort) {
    try {
      LoopbackProxy proxy = new LoopbackProxy(targetPort);
      proxy.threads.execute(proxy::accept);
      return proxy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the port to connect to. */
  public int port() {
    return listener.getLocalPort();
  }

  /** Returns a server's address with this proxy's port in place of its own. */
  public URI uri(URI direct) {
    String authority = direct.getRawAuthority();
    return URI.create(
        direct.toString().replace(authority, authority.replaceFirst("(:\\d+)?$", ":" + port())));
  }

  /** Returns how many connections have been attempted, refused ones included. */
  public int acceptedConnections() {
    return accepted.get();
  }

  /** Resets every open connection and drops what a stall held back. New ones are relayed. */
  public synchronized void cut() {
    links.forEach(Link::reset);
    notifyAll();
  }

  /** Holds back all bytes in both directions, of new connections too, and closes nothing. */
  public synchronized void stall() {
    requestsStalled = true;
    repliesStalled = true;
  }

  /** Holds back only what the server sends, so that a request arrives and its answer does not. */
  public synchronized void stallReplies() {
    repliesStalled = true;
  }

  /** Resets each new connection at once. Open ones go on; {@link #cut} ends them. */
  public void refuse() {
    refusing = true;
  }

  /** Waits this long before passing on each piece that it reads, in either direction. */
  public void delay(Duration delay) {
    this.delay = delay;
  }

  /** Ends every stall, refusal and delay. */
  public synchronized void resume() {
    requestsStalled = false;
    repliesStalled = false;
    refusing = false;
    delay = Duration.ZERO;
    notifyAll();
  }

  /** Sends new connections to another loopback port. */
  public void retarget(int targetPort) {
    this.targetPort = targetPort;
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      threads.shutdownNow();
      cut();
    }
  }

  private void accept() {
    while (true) {
      Link link;
      try {
        link = new Link(listener.accept());
      } catch (IOException closed) {
        return;
      }
      accepted.incrementAndGet();
      link.open();
    }
  }

  private synchronized void awaitFlow(Socket to, boolean replies) throws InterruptedException {
    while ((replies ? repliesStalled : requestsStalled) && !to.isClosed()) {
      wait();
    }
  }

  private final class Link {
    private final Socket client;
    private final Socket server = new Socket();
    private final AtomicInteger openDirections = new AtomicInteger(2);

    Link(Socket client) {
      this.client = client;
    }

    void open() {
      links.add(this);
      if (refusing) {
        reset();
        return;
      }
      try {
        server.connect(new InetSocketAddress(listener.getInetAddress(), targetPort));
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        threads.execute(() -> relay(client, server, false));
        threads.execute(() -> relay(server, client, true));
      } catch (IOException | RejectedExecutionException unreachableOrClosed) {
        reset();
      }
    }

    private void relay(Socket from, Socket to, boolean replies) {
      byte[] buffer = new byte[BUFFER_BYTES];
      try {
        for (int length; (length = read(from, buffer)) >= 0; ) {
          if (!delay.isZero()) {
            Thread.sleep(delay);
          }
          awaitFlow(to, replies);
          to.getOutputStream().write(buffer, 0, length);
        }
        // A stalled network hides the end of a connection too.
        awaitFlow(to, replies);
        to.shutdownOutput();
        if (openDirections.decrementAndGet() == 0) {
          links.remove(this);
          from.close();
          to.close();
        }
      } catch (IOException | InterruptedException ended) {
        reset();
      }
    }

    private static int read(Socket from, byte[] buffer) {
      try {
        return from.getInputStream().read(buffer);
      } catch (IOException reset) {
        return -1;
      }
    }

    void reset() {
      links.remove(this);
      for (Socket socket : new Socket[] {client, server}) {
        try (socket) {
          socket.setSoLinger(true, 0);
        } catch (IOException alreadyClosed) {
          // Closed is what was wanted.
        }
      }
    }
  }
}
