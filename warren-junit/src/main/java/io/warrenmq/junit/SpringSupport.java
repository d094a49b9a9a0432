package io.warrenmq.junit;

import io.warrenmq.springamqp.redirect.ConnectionRedirect;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.test.context.junit.jupiter.SpringExtension;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Gives the context of a Spring test its broker. Loaded only where Spring's test support is. */
final class SpringSupport implements ContextCustomizerFactory {
  private static final String BEAN = "warrenTestBroker";

  static TestBroker brokerOf(ExtensionContext context) {
    return SpringExtension.getApplicationContext(context).getBean(BEAN, TestBroker.class);
  }

  @Override
  public @Nullable ContextCustomizer createContextCustomizer(
      Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
    if (!TestContextAnnotationUtils.hasAnnotation(testClass, WarrenTest.class)) {
      // Or the application would run on whatever broker it is configured for.
      ReflectionUtils.doWithMethods(
          testClass,
          method ->
              Assert.state(
                  !AnnotatedElementUtils.hasAnnotation(method, WarrenTest.class),
                  () -> "In a Spring test, @WarrenTest belongs on the class, not on " + method));
      return null;
    }
    Class<?> owner = testClass;
    while (TestContextAnnotationUtils.searchEnclosingClass(owner)) {
      owner = owner.getEnclosingClass();
    }
    return new Customizer(owner);
  }

  /** Part of the key by which Spring caches contexts, so each class gets its own. */
  private record Customizer(Class<?> owner) implements ContextCustomizer {
    @Override
    public void customizeContext(
        ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
      ConfigurableListableBeanFactory beans = context.getBeanFactory();
      ApplicationContext parent = context.getParent();
      TestBroker broker =
          parent != null && parent.containsBean(BEAN)
              ? parent.getBean(BEAN, TestBroker.class)
              : start(beans);
      String[] login = broker.uri().getUserInfo().split(":", 2);
      Map<String, Object> properties =
          Map.of(
              "warren.uri",
              broker.uri().toString(),
              "warren.username",
              login[0],
              "warren.password",
              login[1],
              "warren.ssl-bundle",
              "",
              "warren-amqp.embedded",
              "false");
      context
          .getEnvironment()
          .getPropertySources()
          .addFirst(new MapPropertySource(BEAN, properties));
      if (ClassUtils.isPresent(
          "org.springframework.amqp.rabbit.connection.AbstractConnectionFactory",
          context.getClassLoader())) {
        beans.addBeanPostProcessor(new ConnectionRedirect(_ -> broker.broker()));
      }
    }

    private static TestBroker start(ConfigurableListableBeanFactory beans) {
      TestBroker broker = TestBroker.start();
      beans.registerSingleton(BEAN, broker);
      // What is registered first is closed last.
      ((DefaultSingletonBeanRegistry) beans).registerDisposableBean(BEAN, broker::close);
      return broker;
    }
  }
}
