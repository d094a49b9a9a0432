package io.warrenmq.spring;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanExpressionContext;
import org.springframework.beans.factory.config.BeanExpressionResolver;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;

/** Reads the text of annotation attributes, with its placeholders and expressions. */
record Attributes(ConfigurableListableBeanFactory beans, Environment environment) {

  String text(String attribute) {
    return String.valueOf(evaluate(attribute)).strip();
  }

  /** Nothing if the attribute is empty. */
  <T> Optional<T> value(String name, String attribute, Class<T> type) {
    Object value = evaluate(attribute);
    try {
      return value.toString().isBlank()
          ? Optional.empty()
          : Optional.of(
              HeaderMapping.as(type, value instanceof String text ? text.strip() : value));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          name + " is '" + value + "', which is no " + type.getSimpleName(), e);
    }
  }

  /** Spreads collections, and text with commas. */
  Stream<Object> list(String[] attribute) {
    return Stream.of(attribute)
        .map(this::evaluate)
        .flatMap(TopologyBeans::elements)
        .flatMap(item ->
            item instanceof String text
                ? Stream.of(text.split(",", -1)).map(String::strip)
                : Stream.of(item));
  }

  private Object evaluate(String attribute) {
    // Without Boot, the bean factory leaves a placeholder that has no value as it is.
    String text =
        environment.resolveRequiredPlaceholders(
            requireNonNullElse(beans.resolveEmbeddedValue(attribute), ""));
    BeanExpressionResolver expressions = beans.getBeanExpressionResolver();
    return expressions == null
        ? text
        : requireNonNullElse(
            expressions.evaluate(text, new BeanExpressionContext(beans, null)), "");
  }
}
