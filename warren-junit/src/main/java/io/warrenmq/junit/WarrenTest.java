package io.warrenmq.junit;

import io.warrenmq.broker.Broker;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a fresh broker on a free loopback port, and deletes it afterwards. Tests can run
 * in parallel.
 *
 * <p>A test, its constructor and its {@code @BeforeEach} and {@code @AfterEach} methods may take a
 * {@link TestBroker}, a {@code URI}, a {@code com.rabbitmq.client.ConnectionFactory} or a {@link
 * Broker}. One that a {@code @BeforeAll} method takes is shared by the tests of its class.
 *
 * <p>On the class of a Spring test, the broker lives as long as the application context, which no
 * other class shares. The application uses it in place of the one that it is configured for,
 * through Warren's starter or through Spring AMQP.
 */
@Documented
@Inherited
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(BrokerExtension.class)
public @interface WarrenTest {}
