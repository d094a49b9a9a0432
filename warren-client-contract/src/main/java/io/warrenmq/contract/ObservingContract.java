package io.warrenmq.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RetryPolicy;
import io.warrenmq.client.Warren;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** Micrometer observations. */
public abstract class ObservingContract extends Contract {
  protected ObservingContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void traceContextGoesFromTheSendToTheHandlerAndFailuresAreRecorded() throws InterruptedException {
    Queue queue = declaredQueue();
    Tracer tracer = new Tracer();
    ObservationRegistry registry = ObservationRegistry.create();
    registry.observationConfig().observationHandler(tracer);
    Warren client = connect(settings -> settings.observations(registry));
    BlockingQueue<String> traces = new LinkedBlockingQueue<>();
    client
        .listener(String.class, queue)
        .retry(RetryPolicy.attempts(1))
        .handle(_ -> {
          traces.add(
              requireNonNull(registry.getCurrentObservation()).getContext().getRequired("trace"));
          throw new IllegalStateException("observed");
        });

    Observation.createNotStarted("checkout", registry)
        .observe(() -> client.template().convertAndSendAsync(queue.destination(), "x").join());

    assertThat(take(traces)).isEqualTo("checkout");
    eventually(() ->
        assertThat(tracer.stopped)
            .containsExactlyInAnyOrder("checkout", "warren.send", "warren.handle failed"));
  }

  /** Propagates the parent observation's name as a tracing library propagates its ids. */
  private static final class Tracer implements ObservationHandler<Observation.Context> {
    final List<String> stopped = new CopyOnWriteArrayList<>();

    @Override
    public boolean supportsContext(Observation.Context context) {
      return true;
    }

    @Override
    public void onStart(Observation.Context context) {
      if (context instanceof SenderContext<?> sender) {
        inject(sender);
      } else if (context instanceof ReceiverContext<?> receiver) {
        extract(receiver);
      }
    }

    @Override
    public void onStop(Observation.Context context) {
      stopped.add(context.getName() + (context.getError() == null ? "" : " failed"));
    }

    private static <C> void inject(SenderContext<C> sender) {
      sender
          .getSetter()
          .set(
              sender.getCarrier(),
              "traceparent",
              String.valueOf(
                  requireNonNull(sender.getParentObservation()).getContextView().getName()));
    }

    private static <C> void extract(ReceiverContext<C> receiver) {
      receiver.put(
          "trace",
          String.valueOf(
              receiver.getGetter().get(requireNonNull(receiver.getCarrier()), "traceparent")));
    }
  }
}
