package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.WarrenException;
import io.warrenmq.client.spi.TransportSettings;
import java.util.ArrayList;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.apache.rocketmq.acl.common.AclClientRPCHook;
import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.client.exception.MQBrokerException;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.impl.MQClientAPIImpl;
import org.apache.rocketmq.client.impl.mqclient.DoNothingClientRemotingProcessor;
import org.apache.rocketmq.remoting.RPCHook;
import org.apache.rocketmq.remoting.netty.NettyClientConfig;
import org.apache.rocketmq.remoting.netty.NettyRequestProcessor;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.SerializeType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * RocketMQ's remoting client, and the threads of one transport. It stands in for RocketMQ's
 * producers and consumers, whose threads, retries and buffers would repeat the client's own.
 */
final class Wire {
  private static final Logger LOG = LoggerFactory.getLogger(Wire.class);

  interface Action {
    void run() throws Exception;
  }

  /** Answers a broker's request, or returns null if that expects no answer. */
  interface Handler {
    @Nullable RemotingCommand answer(String broker, RemotingCommand request) throws Exception;
  }

  final MQClientAPIImpl api;
  final String clientId;
  final long timeoutMillis;

  @SuppressWarnings("deprecation") // Its successor is not in Netty 4.1, which Spring Boot 3 has.
  private final EventLoopGroup loop =
      new io.netty.channel.nio.NioEventLoopGroup(
          1, new DefaultThreadFactory("warren-rocketmq-io", false));

  private final ExecutorService workers =
      Executors.newCachedThreadPool(new DefaultThreadFactory("warren-rocketmq", true));
  private volatile Consumer<String> onClose = _ -> {};

  Wire(RocketUri uri, TransportSettings settings) {
    clientId =
        settings.name().replaceAll("(?s)(.{40}).*", "$1").replaceAll("[^\\w.-]", "_")
            + "@"
            + UUID.randomUUID();
    timeoutMillis = settings.timeout().toMillis();
    NettyClientConfig config = new NettyClientConfig();
    config.setUseTLS(false);
    config.setDisableCallbackExecutor(true);
    config.setDisableNettyWorkerGroup(true);
    config.setClientPooledByteBufAllocatorEnable(true);
    config.setScanAvailableNameSrv(false);
    Remoting remoting = new Remoting(config, loop, address -> onClose.accept(address));
    if (uri.tls()) {
      remoting.verifyPeers(settings.tls());
      config.setUseTLS(true);
    }
    RPCHook signer = uri.keys().map(AclClientRPCHook::new).orElse(null);
    api =
        new MQClientAPIImpl(
            config,
            new DoNothingClientRemotingProcessor(null),
            signer,
            new ClientConfig(),
            null,
            _ -> remoting);
    remoting.updateNameServerAddressList(new ArrayList<>(uri.nameServers()));
    api.start();
  }

  /** Blocks, and turns a failure into the client's. {@code what} continues "Cannot ". */
  <T> T call(String what, Callable<T> call) {
    try {
      return call.call();
    } catch (Exception failure) {
      throw explain(what, failure);
    }
  }

  void run(String what, Action action) {
    call(
        what,
        () -> {
          action.run();
          return true;
        });
  }

  /** As {@link #call}, but a refusal with this code gives nothing. */
  <T> Optional<T> find(String what, int missingCode, Callable<T> call) {
    try {
      return Optional.of(call.call());
    } catch (Exception failure) {
      if (codeOf(failure) == missingCode) {
        return Optional.empty();
      }
      throw explain(what, failure);
    }
  }

  /** Never blocks. The future completes on the I/O thread. */
  CompletableFuture<RemotingCommand> invoke(
      String address, RemotingCommand request, long waitMillis) {
    request.setSerializeTypeCurrentRPC(SerializeType.ROCKETMQ);
    return api.getRemotingClient().invoke(address, request, waitMillis);
  }

  /** The handler runs on a worker. */
  void handle(int requestCode, Handler handler) {
    NettyRequestProcessor processor =
        new NettyRequestProcessor() {
          @Override
          public @Nullable RemotingCommand processRequest(
              ChannelHandlerContext context, RemotingCommand request) throws Exception {
            return handler.answer(
                org.apache.rocketmq.remoting.common.RemotingHelper.parseChannelRemoteAddr(
                    context.channel()),
                request);
          }

          @Override
          public boolean rejectRequest() {
            return false;
          }
        };
    api.getRemotingClient().registerProcessor(requestCode, processor, workers);
  }

  void onClose(Consumer<String> address) {
    onClose = address;
  }

  /** Runs what may block. After {@link #close} it does nothing. */
  void soon(Runnable task) {
    try {
      workers.execute(task);
    } catch (RejectedExecutionException closed) {
      LOG.trace("Closed", closed);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It only hands the task over.
  void after(long millis, Runnable task) {
    try {
      loop.schedule(() -> soon(task), millis, MILLISECONDS);
    } catch (RejectedExecutionException closed) {
      LOG.trace("Closed", closed);
    }
  }

  boolean isIoThread() {
    return loop.next().inEventLoop();
  }

  void pause(long millis) {
    run("wait", () -> Thread.sleep(millis));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The thread ends within a second.
  void close() {
    workers.shutdownNow();
    loop.shutdownGracefully(0, 1, SECONDS);
    api.shutdown();
  }

  static WarrenException explain(String what, Throwable failure) {
    if (failure instanceof WarrenException known) {
      return known;
    } else if (failure instanceof ExecutionException || failure instanceof CompletionException) {
      return explain(what, requireNonNull(failure.getCause()));
    } else if (failure instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    String reason =
        failure instanceof MQBrokerException refusal
            ? refusal.getErrorMessage()
            : failure instanceof MQClientException refusal ? refusal.getErrorMessage() : null;
    return reason != null
        ? new TopologyException("Cannot " + what + ": " + reason, failure)
        : new ConnectionException("Cannot " + what + ": " + failure, failure);
  }

  private static int codeOf(Exception failure) {
    return failure instanceof MQBrokerException refusal
        ? refusal.getResponseCode()
        : failure instanceof MQClientException refusal ? refusal.getResponseCode() : -1;
  }
}
