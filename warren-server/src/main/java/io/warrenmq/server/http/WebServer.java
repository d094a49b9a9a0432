package io.warrenmq.server.http;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.warrenmq.broker.Broker;
import io.warrenmq.broker.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** A broker's HTTP port. Each request has a thread of its own, which may block. */
public final class WebServer implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(task -> new Thread(task, "warren-http"));
  private final URI url;

  private WebServer(Broker broker, Routes routes, HttpServer server, List<String> hostNames) {
    this.server = server;
    String scheme = server instanceof HttpsServer ? "https" : "http";
    url =
        URI.create(
            scheme + "://" + broker.uri().getHost() + ":" + server.getAddress().getPort() + "/");
    server.createContext("/", new Front(routes, broker.management(), hostNames));
    server.setExecutor(threads);
    server.start();
  }

  /**
   * Returns when it accepts connections.
   *
   * @param hostNames those, beside localhost, that a request over loopback may be addressed to
   */
  public static WebServer start(
      Broker broker,
      Routes routes,
      InetSocketAddress address,
      @Nullable Tls tls,
      List<String> hostNames)
      throws IOException {
    configureJdkServer();
    try {
      HttpServer server = tls == null ? HttpServer.create(address, 0) : secure(address, tls);
      return new WebServer(broker, routes, server, hostNames);
    } catch (IOException failure) {
      throw new IOException(
          "cannot listen for HTTP on %s:%s: %s; choose another --http-port"
              .formatted(address.getHostString(), address.getPort(), failure.getMessage()),
          failure);
    }
  }

  /** The JDK's server takes its limits only as system properties, and has few by default. */
  private static void configureJdkServer() {
    Properties system = System.getProperties();
    system.putIfAbsent("sun.net.httpserver.nodelay", "true");
    system.putIfAbsent("sun.net.httpserver.maxReqTime", "" + HttpLimits.REQUEST_SECONDS);
    system.putIfAbsent("sun.net.httpserver.maxRspTime", "" + HttpLimits.RESPONSE_SECONDS);
    system.putIfAbsent("sun.net.httpserver.maxReqHeaderSize", "" + HttpLimits.HEADER_BYTES);
    system.putIfAbsent("jdk.httpserver.maxConnections", "" + HttpLimits.CONNECTIONS);
  }

  private static HttpsServer secure(InetSocketAddress address, Tls tls) throws IOException {
    SslContextBuilder pem =
        SslContextBuilder.forServer(tls.certificateChain().toFile(), tls.privateKey().toFile())
            .sslProvider(SslProvider.JDK);
    Path authorities = tls.clientAuthorities();
    if (authorities != null) {
      pem.trustManager(authorities.toFile());
    }
    HttpsConfigurator configurator =
        new HttpsConfigurator(((JdkSslContext) pem.build()).context()) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
            parameters.setNeedClientAuth(authorities != null);
            connection.setSSLParameters(parameters);
          }
        };
    HttpsServer server = HttpsServer.create(address, 0);
    server.setHttpsConfigurator(configurator);
    return server;
  }

  /** Where the console is. The API is below {@code api/}. */
  public URI url() {
    return url;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
