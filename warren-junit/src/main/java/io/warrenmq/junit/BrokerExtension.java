package io.warrenmq.junit;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.broker.Broker;
import java.lang.reflect.AnnotatedElement;
import java.net.URI;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Starts a broker when a test first asks for it. */
final class BrokerExtension implements ParameterResolver, AfterEachCallback, AfterAllCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(BrokerExtension.class);
  private static final String SPRING_EXTENSION =
      "org.springframework.test.context.junit.jupiter.SpringExtension";
  private static final Map<Class<?>, Function<TestBroker, Object>> PARAMETERS =
      Map.of(
          TestBroker.class, broker -> broker,
          URI.class, TestBroker::uri,
          ConnectionFactory.class, TestBroker::connectionFactory,
          Broker.class, TestBroker::broker);

  /** So that a constructor gets its test's broker. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return PARAMETERS.containsKey(parameter.getParameter().getType())
        && !isAutowired(parameter.getParameter())
        && !isAutowired(parameter.getDeclaringExecutable());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return requireNonNull(PARAMETERS.get(parameter.getParameter().getType()))
        .apply(isSpringTest(context) ? SpringSupport.brokerOf(context) : brokerOf(context));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close(context);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    close(context);
  }

  private static TestBroker brokerOf(ExtensionContext context) {
    // A store also answers with what its parents hold.
    ExtensionContext.Store store = context.getStore(NAMESPACE);
    TestBroker broker = store.get(TestBroker.class, TestBroker.class);
    if (broker == null) {
      broker = TestBroker.start();
      store.put(TestBroker.class, broker);
    }
    return broker;
  }

  /** JUnit closes what a store holds only from 5.13 on. */
  private static void close(ExtensionContext context) {
    TestBroker broker = context.getStore(NAMESPACE).remove(TestBroker.class, TestBroker.class);
    if (broker != null) {
      broker.close();
    }
  }

  private static boolean isSpringTest(ExtensionContext context) {
    return Stream.concat(
            context.getTestClass().stream(), context.getEnclosingTestClasses().stream())
        .flatMap(
            type -> AnnotationSupport.findRepeatableAnnotations(type, ExtendWith.class).stream())
        .flatMap(extendWith -> Stream.of(extendWith.value()))
        .anyMatch(extension -> extension.getName().equals(SPRING_EXTENSION));
  }

  private static boolean isAutowired(AnnotatedElement element) {
    return Stream.of(element.getAnnotations())
        .anyMatch(annotation ->
            annotation
                .annotationType()
                .getName()
                .startsWith("org.springframework.beans.factory.annotation."));
  }
}
