package io.warrenmq.broker;

import io.netty.util.ResourceLeakDetector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps what Netty's leak detector finds, which Netty itself would only log. */
public final class RecordingLeakDetector<T> extends ResourceLeakDetector<T> {
  static final Queue<String> leaks = new ConcurrentLinkedQueue<>();

  public RecordingLeakDetector(Class<?> type, int samplingInterval) {
    super(type, samplingInterval);
  }

  /** Netty looks for this constructor too. */
  public RecordingLeakDetector(Class<?> type, int samplingInterval, long unusedMaxActive) {
    this(type, samplingInterval);
  }

  @Override
  protected boolean needReport() {
    return true;
  }

  @Override
  protected void reportTracedLeak(String type, String records) {
    leaks.add(type + records);
  }

  @Override
  protected void reportUntracedLeak(String type) {
    leaks.add(type);
  }
}
