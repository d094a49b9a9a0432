package io.warrenmq.spring;

import io.warrenmq.client.Listener;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;

/**
 * The application's {@link WarrenListener} methods. Thread-safe.
 *
 * <p>They start once the application is ready: in Spring Boot after its runners, elsewhere in the
 * last phase of the refresh. A runner that needs them calls {@link #start()}. They stop in the
 * first phase of a shutdown, while the beans that they use still work.
 */
public final class WarrenListeners
    implements SmartLifecycle,
        SmartInitializingSingleton,
        ApplicationListener<ApplicationReadyEvent> {
  private final ConfigurableApplicationContext context;
  private volatile Map<String, Endpoint> endpoints = Map.of();
  private volatile boolean ready;
  private volatile boolean started;

  WarrenListeners(ConfigurableApplicationContext context) {
    this.context = context;
    // Only a SpringApplication registers this bean, and only it will say when it is ready.
    ready = !context.containsLocalBean("springApplicationArguments");
  }

  @Override
  public void afterSingletonsInstantiated() {
    endpoints = ListenerScanner.scan(context);
  }

  @Override
  public void onApplicationEvent(ApplicationReadyEvent event) {
    if (context.equals(event.getApplicationContext())) {
      ready = true;
      if (!started) {
        start();
      }
    }
  }

  @Override
  public boolean isAutoStartup() {
    return ready;
  }

  /** Starts all whose {@code autoStart} is on, and returns once they consume. */
  @Override
  public void start() {
    started = true;
    endpoints.values().stream().filter(endpoint -> endpoint.autoStart).forEach(Endpoint::start);
  }

  /** Starts one, unless it runs. */
  public void start(String id) {
    endpoint(id).start();
  }

  /** Stops all side by side, and waits for their running calls up to the close timeout. */
  @Override
  public void stop() {
    started = false;
    CompletableFuture.allOf(
            endpoints.values().stream()
                .map(endpoint ->
                    CompletableFuture.runAsync(
                        endpoint::stop, task -> new Thread(task, "warren-stop").start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  /** Stops one, as {@link Listener#close} does. It can be started again. */
  public void stop(String id) {
    endpoint(id).stop();
  }

  @Override
  public boolean isRunning() {
    return started
        || endpoints.values().stream().anyMatch(endpoint -> endpoint.listener().isPresent());
  }

  /** The listener, to pause and resume, or nothing while it is stopped. */
  public Optional<Listener> listener(String id) {
    return endpoint(id).listener();
  }

  /**
   * Each listener's id and state: {@code running}, {@code paused}, {@code stopped} or {@code down}.
   */
  public Map<String, String> states() {
    Map<String, String> states = new LinkedHashMap<>();
    endpoints.forEach((id, endpoint) ->
        states.put(id, endpoint.listener().map(WarrenListeners::state).orElse("stopped")));
    return states;
  }

  private static String state(Listener listener) {
    if (!listener.health().isHealthy()) {
      return "down";
    }
    return listener.isPaused() ? "paused" : "running";
  }

  private Endpoint endpoint(String id) {
    Endpoint endpoint = endpoints.get(id);
    if (endpoint == null) {
      throw new IllegalArgumentException(
          "No @WarrenListener has the id '" + id + "'; there are " + endpoints.keySet());
    }
    return endpoint;
  }
}
