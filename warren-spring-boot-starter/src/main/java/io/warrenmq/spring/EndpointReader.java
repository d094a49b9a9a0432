package io.warrenmq.spring;

import static java.util.Objects.requireNonNullElse;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Listener;
import io.warrenmq.client.ListenerBuilder;
import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Received;
import io.warrenmq.client.RetryPolicy;
import io.warrenmq.client.TypeRef;
import io.warrenmq.client.Warren;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.expression.Expression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.messaging.handler.annotation.SendTo;
import org.springframework.util.Assert;

/** Turns a method's annotation and the default properties into the settings of a listener. */
final class EndpointReader {
  private static final int CAUSES = 16;

  private EndpointReader() {}

  /**
   * Checks all that can be checked, and declares, so that nothing sent before the start is
   * unroutable.
   */
  static Endpoint read(
      ConfigurableApplicationContext context,
      String beanName,
      Class<?> type,
      Method method,
      WarrenListener annotation) {
    Attributes attributes = new Attributes(context.getBeanFactory(), context.getEnvironment());
    WarrenProperties properties = context.getBean(WarrenProperties.class);
    WarrenProperties.Listening defaults = properties.listener();
    String id =
        attributes
            .value("id", annotation.id(), String.class)
            .orElse(beanName + "." + method.getName());
    boolean autoStart =
        attributes
            .value("autoStart", annotation.autoStart(), Boolean.class)
            .orElse(defaults.autoStart());
    Optional<Integer> batchSize =
        attributes.value("batchSize", annotation.batchSize(), Integer.class);
    Optional<Duration> batchWait =
        attributes.value("batchWait", annotation.batchWait(), Duration.class);
    Assert.isTrue(batchSize.isPresent() || batchWait.isEmpty(), "batchWait needs a batchSize");
    ListenerMethod target =
        new ListenerMethod(
            context.getBean(beanName),
            type,
            method,
            batchSize.isPresent(),
            attributes,
            context.getBean(MessageConverter.class));

    TopologyBeans beans = context.getBean(TopologyBeans.class);
    ListenerTopology topology =
        ListenerTopology.of(annotation, attributes, beans, properties.declare());
    ListenerBuilder<Received<Object>> builder =
        context
            .getBean(Warren.class)
            .listener(
                TypeRef.of(target.parameters.payloadType()),
                topology.queues().toArray(Queue[]::new))
            .withMessage()
            .declare(topology.bindings().toArray(Binding[]::new))
            .concurrency(
                attributes
                    .value("concurrency", annotation.concurrency(), Integer.class)
                    .orElse(defaults.concurrency()))
            .retry(retry(annotation, attributes, defaults));
    attributes
        .value("prefetch", annotation.prefetch(), Integer.class)
        .or(() -> Optional.ofNullable(defaults.prefetch()))
        .ifPresent(builder::prefetch);
    attributes
        .value("executor", annotation.executor(), String.class)
        .ifPresent(name -> builder.executor(context.getBean(name, Executor.class)));
    order(builder, annotation, attributes);
    SendTo sendTo = AnnotatedElementUtils.findMergedAnnotation(method, SendTo.class);
    if (sendTo != null) {
      Assert.isTrue(
          target.replies && sendTo.value().length == 1,
          "@SendTo needs one destination and a result to send");
      builder.replyTo(Destination.parse(attributes.text(sendTo.value()[0])));
    }
    beans.declare(topology.queues());
    beans.declare(topology.bindings());
    Supplier<Listener> starter =
        batchSize.isEmpty()
            ? () -> listen(builder, target)
            : () ->
                builder.handleBatches(
                    batchSize.get(),
                    batchWait.orElse(defaults.batchWait()),
                    batch -> target.call(target.parameters.of(batch)));
    return new Endpoint(id, autoStart, starter);
  }

  private static Listener listen(ListenerBuilder<Received<Object>> builder, ListenerMethod target) {
    if (target.parameters.acknowledgesManually()) {
      return builder.handleManually((received, acknowledgment) ->
          target.call(target.parameters.of(received, acknowledgment)));
    }
    return target.replies
        ? builder.reply(
            received -> target.toReply(target.call(target.parameters.of(received, null))))
        : builder.handle(received -> target.call(target.parameters.of(received, null)));
  }

  private static void order(
      ListenerBuilder<Received<Object>> builder, WarrenListener annotation, Attributes attributes) {
    String key = attributes.text(annotation.orderedBy());
    Assert.isTrue(
        key.isEmpty() || !annotation.ordered(), "it cannot be both ordered and orderedBy");
    if (annotation.ordered()) {
      builder.ordered();
    } else if (!key.isEmpty()) {
      Expression expression = new SpelExpressionParser().parseExpression(key);
      StandardEvaluationContext evaluation = new StandardEvaluationContext();
      builder.orderedBy(received -> expression.getValue(evaluation, received));
    }
  }

  private static RetryPolicy retry(
      WarrenListener annotation, Attributes attributes, WarrenProperties.Listening defaults) {
    Duration first =
        attributes
            .value("backOff", annotation.backOff(), Duration.class)
            .orElse(defaults.backOff());
    Duration usualMax =
        requireNonNullElse(defaults.maxBackOff(), RetryPolicy.defaults().maxDelay());
    List<Class<?>> hopeless = new ArrayList<>(List.of(annotation.noRetryFor()));
    hopeless.add(ListenerParameters.BadHeaderException.class);
    return new RetryPolicy(
        attributes
            .value("attempts", annotation.attempts(), Integer.class)
            .orElse(defaults.attempts()),
        first,
        attributes
            .value("backOffMultiplier", annotation.backOffMultiplier(), Double.class)
            .orElse(defaults.backOffMultiplier()),
        attributes
            .value("maxBackOff", annotation.maxBackOff(), Duration.class)
            .orElse(first.compareTo(usualMax) > 0 ? first : usualMax),
        failure ->
            Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(CAUSES)
                .noneMatch(cause -> hopeless.stream().anyMatch(type -> type.isInstance(cause))));
  }
}
