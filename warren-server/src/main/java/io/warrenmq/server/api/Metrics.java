package io.warrenmq.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.warrenmq.broker.Counts;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.QueueInfo;
import io.warrenmq.broker.ResourceInfo;
import io.warrenmq.broker.VirtualHostManagement;
import io.warrenmq.server.http.Response;
import io.warrenmq.server.http.Role;
import io.warrenmq.server.http.Routes;
import java.lang.ref.Reference;
import java.util.stream.Stream;

/** For Prometheus. Each scrape has a registry of its own, so a deleted queue leaves no meter. */
record Metrics(Management management) {
  void addTo(Routes routes) {
    routes.add(
        "GET metrics",
        Role.MONITORING,
        _ ->
            Response.of(
                "text/plain; version=0.0.4; charset=utf-8",
                new Scrape().of(management).getBytes(UTF_8)));
  }

  /** A class of its own, so that Micrometer is not loaded before the first scrape. */
  private static final class Scrape {
    private final PrometheusMeterRegistry registry =
        new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    String of(Management management) {
      Stream.of(new JvmMemoryMetrics(), new FileDescriptorMetrics(), new UptimeMetrics())
          .forEach(meters -> meters.bindTo(registry));
      ResourceInfo resources = management.resources();
      gauge("warren.connections", Tags.empty(), management.connections().size());
      gauge("warren.publishers.blocked", Tags.empty(), management.alarm().isPresent() ? 1 : 0);
      gauge("warren.memory.used.bytes", Tags.empty(), resources.memoryUsed());
      gauge("warren.memory.budget.bytes", Tags.empty(), resources.memoryBudget());
      management.virtualHosts().forEach(name -> add(management.virtualHost(name)));
      try {
        return registry.scrape();
      } finally {
        registry.close();
        // Counters refer to it weakly.
        Reference.reachabilityFence(this);
      }
    }

    private void add(VirtualHostManagement host) {
      Tags ofHost = Tags.of("vhost", host.name());
      Counts all = host.counts();
      counter("warren.messages.published", ofHost, all.published());
      counter("warren.messages.delivered", ofHost, all.delivered());
      counter("warren.messages.acknowledged", ofHost, all.acknowledged());
      counter("warren.messages.redelivered", ofHost, all.redelivered());
      for (QueueInfo queue : host.queues()) {
        Tags tags = ofHost.and("queue", queue.name());
        gauge("warren.queue.messages.ready", tags, queue.ready());
        gauge("warren.queue.messages.unacknowledged", tags, queue.unacknowledged());
        gauge("warren.queue.consumers", tags, queue.consumers());
      }
    }

    private void gauge(String name, Tags tags, long value) {
      Gauge.builder(name, () -> value).tags(tags).register(registry);
    }

    private void counter(String name, Tags tags, long value) {
      FunctionCounter.builder(name, this, _ -> (double) value).tags(tags).register(registry);
    }
  }
}
