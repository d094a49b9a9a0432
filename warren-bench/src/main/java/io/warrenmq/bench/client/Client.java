package io.warrenmq.bench.client;

import java.io.Closeable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client library, set up so that each send is persistent, mandatory and confirmed. It sends to
 * the exchange of its name with {@link #KEY}, and listens to the queue of that name.
 */
interface Client extends Closeable {
  String KEY = "key";

  interface Maker {
    Client make(String name, Payload payload) throws Exception;
  }

  void send(Object payload) throws Exception;

  /** Calls back with the failure, or with null. */
  default void sendAsync(Object payload, Consumer<@Nullable Throwable> done) {
    throw new UnsupportedOperationException();
  }

  /** In one {@code invoke}. */
  default void sendAll(List<Object> payloads) {
    throw new UnsupportedOperationException();
  }

  /** Until it is closed. */
  void listen(Consumer<Object> handler) throws Exception;

  /** Answers each request with itself, until it is closed. */
  default void echo() {
    throw new UnsupportedOperationException();
  }

  default Object request(Object payload) {
    throw new UnsupportedOperationException();
  }
}
