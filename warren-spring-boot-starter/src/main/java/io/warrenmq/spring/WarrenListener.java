package io.warrenmq.spring;

import io.warrenmq.client.Acknowledgment;
import io.warrenmq.client.ListenerBuilder;
import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Received;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.core.annotation.AliasFor;

/**
 * Makes a method of a singleton bean handle messages, each at least once. Returning acknowledges
 * the message. Throwing has it tried again later and in the end parked.
 *
 * <p>The parameters, in any order:
 *
 * <ul>
 *   <li>the payload, of any type that the converter builds, or Spring's {@code Message<T>} or a
 *       {@link Received} of it;
 *   <li>Warren's {@link Message}, unconverted;
 *   <li>{@code @Header} values, and {@code @Headers} or {@code MessageHeaders} for all of them;
 *   <li>an {@link Acknowledgment}, with which the method settles the message itself.
 * </ul>
 *
 * <p>A result, or a {@code CompletionStage} of one, is the reply. It goes to the message's reply
 * address, or else to the method's {@code @SendTo}.
 *
 * <p>Every text attribute takes {@code ${placeholders}} and {@code #{expressions}}. An empty
 * setting means its {@code warren.listener} property. A wrong signature or setting fails the start.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface WarrenListener {
  /** The same as {@link #queues}. */
  @AliasFor("queues")
  String[] value() default {};

  /**
   * Queues by name; a comma separates several. One that is no bean is used as it exists, or else
   * made durable. An expression may also give {@link Queue} values.
   */
  @AliasFor("value")
  String[] queues() default {};

  /**
   * Binds the queues to this exchange. With no queue, each instance of the application gets a
   * temporary one.
   */
  String exchange() default "";

  /**
   * The exchange's type. Unless set, that of its bean or of the one that exists, or else {@code
   * topic}.
   */
  String exchangeType() default "";

  /** The binding keys; a comma separates several. Only a fanout exchange needs none. */
  String[] keys() default {};

  /**
   * Its name in {@link WarrenListeners} and in the health report: {@code bean.method} unless set.
   */
  String id() default "";

  /** Whether it starts once the application is ready. */
  String autoStart() default "";

  /** How many calls may run at once. */
  String concurrency() default "";

  /** The most unacknowledged messages from each queue. */
  String prefetch() default "";

  /** The name of an {@code Executor} bean that runs the calls. */
  String executor() default "";

  /** Makes it take up to this many messages at once, as its only parameter, a {@code List}. */
  String batchSize() default "";

  /** How long a batch waits to fill, such as {@code 50ms}. */
  String batchWait() default "";

  /** All attempts at a message, the first included. */
  String attempts() default "";

  /** The wait before the second attempt, such as {@code 2s}. */
  String backOff() default "";

  /** The factor by which each wait exceeds the one before it. */
  String backOffMultiplier() default "";

  /** The longest wait between attempts. */
  String maxBackOff() default "";

  /** Failures that park a message at once, as the exception or as its cause. */
  Class<? extends Throwable>[] noRetryFor() default {};

  /** Handles all messages in their order, as {@link ListenerBuilder#ordered} does. */
  boolean ordered() default false;

  /**
   * Keeps messages with equal keys in order. The key is a SpEL expression on {@code payload} and
   * {@code message}, without {@code #{}}.
   */
  String orderedBy() default "";
}
