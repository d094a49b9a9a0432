package io.warrenmq.spring;

import io.warrenmq.client.Warren;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator, whose types have one package in Spring Boot 4 and another in 3. */
final class HealthConfiguration {
  private static final String BEAN = "warrenHealthIndicator";
  private static final String ENABLED = "management.health.warren.enabled";
  private static final String BOOT_4 =
      "org.springframework.boot.health.contributor.HealthIndicator";

  private HealthConfiguration() {}

  private record Report(List<String> problems, Map<String, String> listeners) {
    static Report of(Warren warren, WarrenListeners listeners) {
      return new Report(warren.health().problems(), listeners.states());
    }

    String status() {
      return problems.isEmpty() ? "UP" : "DOWN";
    }

    Map<String, Object> details() {
      return Map.of("problems", problems, "listeners", listeners);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = BOOT_4)
  @ConditionalOnProperty(name = ENABLED, matchIfMissing = true)
  static final class Boot4 {
    @Bean(BEAN)
    @ConditionalOnMissingBean(name = BEAN)
    HealthIndicator indicator(Warren warren, WarrenListeners listeners) {
      return () -> {
        Report report = Report.of(warren, listeners);
        return Health.status(report.status()).withDetails(report.details()).build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
  @ConditionalOnProperty(name = ENABLED, matchIfMissing = true)
  static final class Boot3 {
    @Bean(BEAN)
    @ConditionalOnMissingBean(name = BEAN)
    org.springframework.boot.actuate.health.HealthIndicator indicator(
        Warren warren, WarrenListeners listeners) {
      return () -> {
        Report report = Report.of(warren, listeners);
        return org.springframework.boot.actuate.health.Health.status(report.status())
            .withDetails(report.details())
            .build();
      };
    }
  }
}
