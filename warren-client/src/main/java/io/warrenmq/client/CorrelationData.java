package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows one send to its outcome. Thread-safe; use a new one for each send. */
public final class CorrelationData {
  private final String id;
  private final CompletableFuture<Confirm> future = new CompletableFuture<>();
  private volatile @Nullable ReturnedMessage returned;

  /** With a generated id. */
  public CorrelationData() {
    this(UUID.randomUUID().toString());
  }

  public CorrelationData(String id) {
    this.id = requireNonNull(id, "id");
  }

  public String id() {
    return id;
  }

  /** Completes, always normally, by the send's deadline. */
  public CompletableFuture<Confirm> future() {
    return future;
  }

  /** The message if it reached no queue. It is set before the future completes. */
  public Optional<ReturnedMessage> returned() {
    return Optional.ofNullable(returned);
  }

  void complete(Confirm confirm) {
    if (confirm.failure() instanceof UnroutableException unroutable) {
      returned = unroutable.returned();
    }
    future.complete(confirm);
  }

  @Override
  public String toString() {
    return "CorrelationData[" + id + "]";
  }
}
