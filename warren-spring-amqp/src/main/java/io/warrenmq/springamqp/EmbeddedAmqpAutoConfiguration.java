package io.warrenmq.springamqp;

import io.warrenmq.broker.Broker;
import io.warrenmq.springamqp.redirect.ConnectionRedirect;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.Assert;

/**
 * Starts a broker for Spring AMQP if {@code warren-amqp.embedded} names a directory or is {@code
 * temp}. It stays out of the way if a property source of higher precedence names a real broker, as
 * a deployment's environment does.
 */
@AutoConfiguration
@ConditionalOnClass(name = "org.springframework.amqp.rabbit.connection.AbstractConnectionFactory")
@Conditional(EmbeddedAmqpAutoConfiguration.Asked.class)
public final class EmbeddedAmqpAutoConfiguration {
  private static final String PROPERTY = "warren-amqp.embedded";
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedAmqpAutoConfiguration.class);
  private static final String BROKER = "warrenAmqpBroker";

  EmbeddedAmqpAutoConfiguration() {}

  @Bean(BROKER)
  @ConditionalOnMissingBean(name = BROKER)
  Broker broker(Environment environment) {
    String place = environment.getRequiredProperty(PROPERTY).strip();
    Assert.isTrue(
        !place.equalsIgnoreCase("true") && !place.startsWith("embedded:"),
        PROPERTY + " takes a directory, as in ./warren-data, or temp");
    Broker broker = place.equals("temp") ? Broker.builder().start() : Broker.start(Path.of(place));
    LOG.info(
        "Spring AMQP runs on Warren's embedded broker, which keeps its data in {}",
        broker.dataDirectory().toAbsolutePath().normalize());
    return broker;
  }

  @Bean
  static ConnectionRedirect warrenConnectionRedirect(ConfigurableListableBeanFactory beans) {
    return new ConnectionRedirect(factoryBean -> {
      // So that the broker closes after the connections to it.
      beans.registerDependentBean(BROKER, factoryBean);
      return beans.getBean(BROKER, Broker.class);
    });
  }

  static final class Asked extends SpringBootCondition {
    private static final List<String> ADDRESSES =
        List.of(
            "spring.rabbitmq.host",
            "spring.rabbitmq.port",
            "spring.rabbitmq.addresses",
            "spring.rabbitmq.addresses[0]");

    @Override
    public ConditionOutcome getMatchOutcome(
        ConditionContext context, AnnotatedTypeMetadata metadata) {
      String place = context.getEnvironment().getProperty(PROPERTY, "").strip();
      if (place.isEmpty() || place.equalsIgnoreCase("false")) {
        return ConditionOutcome.noMatch(PROPERTY + " is off");
      }
      for (ConfigurationPropertySource source :
          ConfigurationPropertySources.get(context.getEnvironment())) {
        if (has(source, PROPERTY)) {
          break;
        }
        for (String address : ADDRESSES) {
          if (has(source, address)) {
            LOG.info(
                "No embedded broker is started: {} is set with a higher precedence than {}",
                address,
                PROPERTY);
            return ConditionOutcome.noMatch(address + " overrides " + PROPERTY);
          }
        }
      }
      return ConditionOutcome.match(PROPERTY + " is set");
    }

    private static boolean has(ConfigurationPropertySource source, String name) {
      return source.getConfigurationProperty(ConfigurationPropertyName.of(name)) != null;
    }
  }
}
