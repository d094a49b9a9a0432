package io.warrenmq.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;

/**
 * Gives a Spring context without Boot's auto-configuration the beans of {@link
 * WarrenAutoConfiguration}, set by the same {@code warren.*} properties.
 */
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ImportAutoConfiguration(WarrenAutoConfiguration.class)
public @interface EnableWarren {}
