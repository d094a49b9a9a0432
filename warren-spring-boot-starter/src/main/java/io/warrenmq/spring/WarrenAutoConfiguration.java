package io.warrenmq.spring;

import io.warrenmq.client.Admin;
import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Warren;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Warren's beans, set by the {@code warren.*} properties. The {@link Warren}, the {@link
 * MessageConverter}, the {@link Admin} and each template give way to an application's own bean of
 * that type.
 */
@AutoConfiguration
@EnableConfigurationProperties(WarrenProperties.class)
@Import({HealthConfiguration.Boot4.class, HealthConfiguration.Boot3.class})
public final class WarrenAutoConfiguration {
  WarrenAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  MessageConverter warrenMessageConverter(ApplicationContext context) {
    return MapperConverter.of(context);
  }

  @Bean
  @ConditionalOnMissingBean
  Warren warren(
      WarrenProperties properties, MessageConverter converter, ApplicationContext context) {
    return Connector.connect(properties, converter, context);
  }

  @Bean
  @ConditionalOnMissingBean
  Admin warrenAdmin(Warren warren) {
    return warren.admin();
  }

  @Bean
  TopologyBeans warrenTopology(
      Warren warren, WarrenProperties properties, ListableBeanFactory beans) {
    return new TopologyBeans(warren.admin(), properties.declare(), beans);
  }

  @Bean
  TemplateFactory warrenTemplateFactory(ApplicationContext context) {
    return new TemplateFactory(context);
  }

  @Bean
  @ConditionalOnMissingBean
  MessageTemplate warrenTemplate(
      TemplateFactory factory, Warren warren, WarrenProperties properties, TopologyBeans topology) {
    return factory.create(warren, properties.template(), topology);
  }

  @Bean
  @ConditionalOnMissingBean
  WarrenMessagingTemplate warrenMessagingTemplate(
      ObjectProvider<MessageTemplate> templates,
      Warren warren,
      MessageConverter converter,
      WarrenProperties properties) {
    WarrenMessagingTemplate messaging =
        new WarrenMessagingTemplate(templates.getIfUnique(warren::template), converter);
    messaging.setDefaultDestination(properties.template().defaultDestination());
    messaging.setReceiveTimeout(properties.template().receiveTimeout());
    return messaging;
  }

  @Bean
  WarrenListeners warrenListeners(ConfigurableApplicationContext context) {
    return new WarrenListeners(context);
  }
}
