package io.warrenmq.client;

/** Changes a message after conversion and before it is sent, or after it is received. */
@FunctionalInterface
public interface MessagePostProcessor {
  Message postProcess(Message message);
}
