package io.warrenmq.spring;

import static java.util.Objects.requireNonNullElse;

import io.warrenmq.client.ConfirmCallback;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.ReturnCallback;
import io.warrenmq.client.Warren;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.expression.Expression;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.function.SingletonSupplier;

/**
 * Makes the template bean. Its callback beans are found late, so that they can use the template
 * themselves.
 */
final class TemplateFactory implements SmartInitializingSingleton {
  private final ApplicationContext context;
  private final SingletonSupplier<List<ConfirmCallback>> confirms;
  private final SingletonSupplier<List<ReturnCallback>> returns;

  TemplateFactory(ApplicationContext context) {
    this.context = context;
    confirms =
        SingletonSupplier.of(
            () -> context.getBeanProvider(ConfirmCallback.class).orderedStream().toList());
    returns =
        SingletonSupplier.of(
            () -> context.getBeanProvider(ReturnCallback.class).orderedStream().toList());
  }

  /** A first confirm may come as late as the shutdown, when beans can no longer be found. */
  @Override
  public void afterSingletonsInstantiated() {
    confirms.obtain();
    returns.obtain();
  }

  MessageTemplate create(
      Warren warren, WarrenProperties.Template properties, TopologyBeans topology) {
    MessageTemplate.Builder builder =
        warren.template().toBuilder().mandatory(mandatory(properties.mandatory().strip()));
    // A bean may send while the context is still starting.
    builder.beforeSend(message -> {
      topology.declareOnce();
      return message;
    });
    Optional.ofNullable(properties.defaultDestination())
        .map(Destination::parse)
        .ifPresent(builder::defaultDestination);
    Optional.ofNullable(properties.replyTimeout()).ifPresent(builder::replyTimeout);
    if (context.getBeanNamesForType(ConfirmCallback.class).length > 0) {
      builder.onConfirm((correlation, confirm) ->
          confirms.obtain().forEach(callback -> callback.confirm(correlation, confirm)));
    }
    if (context.getBeanNamesForType(ReturnCallback.class).length > 0) {
      builder.onReturn(
          returned -> returns.obtain().forEach(callback -> callback.returned(returned)));
    }
    return builder.build();
  }

  private Predicate<Message> mandatory(String rule) {
    if (rule.equalsIgnoreCase("true") || rule.equalsIgnoreCase("false")) {
      boolean always = Boolean.parseBoolean(rule);
      return _ -> always;
    }
    Expression expression;
    try {
      expression = new SpelExpressionParser().parseExpression(rule);
    } catch (ParseException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "warren.template.mandatory is neither true, false nor a SpEL expression: "
              + e.getMessage(),
          e);
    }
    StandardEvaluationContext evaluation = new StandardEvaluationContext();
    evaluation.setBeanResolver(new BeanFactoryResolver(context));
    // Null, as from a missing header, keeps the safe default.
    return message ->
        requireNonNullElse(expression.getValue(evaluation, message, Boolean.class), true);
  }
}
