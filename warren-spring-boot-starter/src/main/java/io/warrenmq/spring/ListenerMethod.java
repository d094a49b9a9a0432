package io.warrenmq.spring;

import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.SendOptions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** An annotated method on its bean, checked and ready to call. */
final class ListenerMethod {
  final ListenerParameters parameters;
  final boolean replies;
  private final Object bean;
  private final Method invocable;
  private final PayloadConverter converter;

  /** {@code type} is the class behind any proxy. */
  ListenerMethod(
      Object bean,
      Class<?> type,
      Method method,
      boolean batch,
      Attributes attributes,
      MessageConverter converter) {
    this.bean = bean;
    this.converter = new PayloadConverter(converter);
    parameters = new ListenerParameters(method, type, batch, attributes);
    Class<?> result = method.getReturnType();
    replies = result != void.class;
    Assert.isTrue(!replies || !batch, "a batch has no reply, so it must return void");
    Assert.isTrue(
        !replies || !parameters.acknowledgesManually(),
        "with an Acknowledgment it must return void");
    Assert.isTrue(
        CompletionStage.class.isAssignableFrom(result) || !isDeferred(result),
        "Warren cannot wait for a " + result.getSimpleName() + "; return a CompletionStage");
    Assert.isTrue(
        replies
            || parameters.acknowledgesManually()
            || !(AnnotatedElementUtils.hasAnnotation(method, Async.class)
                || AnnotatedElementUtils.hasAnnotation(type, Async.class)),
        "with @Async its message would be acknowledged before it is handled; return a CompletableFuture");
    Assert.isTrue(
        !AopUtils.isCglibProxy(bean) || !Modifier.isFinal(method.getModifiers()),
        "it is final, so the bean's proxy cannot pass the call on");
    invocable = invocable(bean, type, method);
    ReflectionUtils.makeAccessible(invocable);
  }

  /** A JDK proxy has only its interfaces' methods, whose generic parameters have other types. */
  private static Method invocable(Object bean, Class<?> type, Method method) {
    return Stream.of(bean.getClass().getInterfaces())
        .filter(_ -> AopUtils.isJdkDynamicProxy(bean))
        .flatMap(face -> Stream.of(face.getMethods()))
        .filter(declared -> AopUtils.getMostSpecificMethod(declared, type).equals(method))
        .findFirst()
        .orElseGet(() -> AopUtils.selectInvocableMethod(method, bean.getClass()));
  }

  private static boolean isDeferred(Class<?> result) {
    return Future.class.isAssignableFrom(result)
        || Flow.Publisher.class.isAssignableFrom(result)
        || ClassUtils.getAllInterfacesForClassAsSet(result).stream()
            .anyMatch(type -> type.getName().equals("org.reactivestreams.Publisher"))
        || result.getName().startsWith("reactor.");
  }

  @Nullable Object call(@Nullable Object[] arguments) throws Exception {
    try {
      return invocable.invoke(bean, arguments);
    } catch (InvocationTargetException e) {
      ReflectionUtils.rethrowException(e.getTargetException());
      throw e;
    }
  }

  /** Puts a result in the terms of the client. */
  @Nullable Object toReply(@Nullable Object result) {
    if (result instanceof CompletionStage<?> stage) {
      return stage.thenApply(this::toReply);
    }
    if (result instanceof Optional<?> optional) {
      return toReply(optional.orElse(null));
    }
    if (result instanceof org.springframework.messaging.Message<?> message) {
      Assert.isTrue(
          HeaderMapping.toOptions(message.getHeaders()).equals(SendOptions.defaults()),
          "A reply cannot have send options, such as a delay");
      return converter.toWarren(message);
    }
    return result;
  }
}
