package io.warrenmq.client;

/** This broker cannot do what was asked for. Nothing was done. */
public final class UnsupportedFeatureException extends WarrenException {
  private static final long serialVersionUID = 1;

  /** Names both, as in {@code ("RocketMQ", "a native channel")}. */
  public UnsupportedFeatureException(String broker, String feature) {
    super(broker + " does not support " + feature, null);
  }
}
