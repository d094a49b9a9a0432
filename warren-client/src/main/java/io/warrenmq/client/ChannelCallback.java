package io.warrenmq.client;

import com.rabbitmq.client.Channel;
import org.jspecify.annotations.Nullable;

/**
 * Work on the native AMQP channel.
 *
 * @param <T> its result
 */
@FunctionalInterface
public interface ChannelCallback<T extends @Nullable Object> {
  T doWithChannel(Channel channel) throws Exception;
}
