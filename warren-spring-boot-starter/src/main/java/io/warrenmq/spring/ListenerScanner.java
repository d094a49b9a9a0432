package io.warrenmq.spring;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanInitializationException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Finds the annotated methods. It goes by the beans' types, so that a lazy bean listens too. */
final class ListenerScanner {
  private ListenerScanner() {}

  static Map<String, Endpoint> scan(ConfigurableApplicationContext context) {
    Map<String, Endpoint> endpoints = new LinkedHashMap<>();
    ConfigurableListableBeanFactory beans = context.getBeanFactory();
    for (String name : beans.getBeanNamesForType(Object.class)) {
      Class<?> type = ScopedProxyUtils.isScopedTarget(name) ? null : targetClass(beans, name);
      if (type == null) {
        continue;
      }
      annotatedMethods(type)
          .forEach((method, annotation) -> {
            try {
              Assert.isTrue(beans.isSingleton(name), "its bean must be a singleton");
              Endpoint endpoint = EndpointReader.read(context, name, type, method, annotation);
              Assert.isNull(
                  endpoints.put(endpoint.id, endpoint),
                  "another listener has the id '" + endpoint.id + "'; give it an id of its own");
            } catch (RuntimeException e) {
              throw new BeanInitializationException(
                  "@WarrenListener "
                      + describe(type, method)
                      + " of bean '"
                      + name
                      + "': "
                      + e.getMessage(),
                  e);
            }
          });
    }
    return endpoints;
  }

  private static @Nullable Class<?> targetClass(
      ConfigurableListableBeanFactory beans, String name) {
    Object bean = beans.getSingleton(name);
    Class<?> type =
        AopUtils.isAopProxy(bean)
            ? AopProxyUtils.ultimateTargetClass(requireNonNull(bean))
            : AutoProxyUtils.determineTargetClass(beans, name);
    return type == null ? null : ClassUtils.getUserClass(type);
  }

  private static Map<Method, WarrenListener> annotatedMethods(Class<?> type) {
    try {
      return MethodIntrospector.selectMethods(
          type,
          (MethodIntrospector.MetadataLookup<WarrenListener>)
              method -> AnnotatedElementUtils.findMergedAnnotation(method, WarrenListener.class));
    } catch (IllegalStateException e) {
      // A library's bean may mention an optional dependency that is absent.
      LoggerFactory.getLogger(WarrenListeners.class)
          .warn(
              "Cannot look for listeners in {}: {}", type.getName(), String.valueOf(e.getCause()));
      return Map.of();
    }
  }

  private static String describe(Class<?> type, Method method) {
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", type.getName() + "." + method.getName() + "(", ")"));
  }
}
