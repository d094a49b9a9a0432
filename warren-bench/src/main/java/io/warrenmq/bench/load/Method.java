package io.warrenmq.bench.load;

/** The AMQP methods that the load uses, each as its class and method id in one number. */
final class Method {
  static final int CONNECTION_START = 10 << 16 | 10;
  static final int CONNECTION_START_OK = 10 << 16 | 11;
  static final int CONNECTION_TUNE = 10 << 16 | 30;
  static final int CONNECTION_TUNE_OK = 10 << 16 | 31;
  static final int CONNECTION_OPEN = 10 << 16 | 40;
  static final int CONNECTION_CLOSE = 10 << 16 | 50;
  static final int CHANNEL_OPEN = 20 << 16 | 10;
  static final int CHANNEL_CLOSE = 20 << 16 | 40;
  static final int EXCHANGE_DECLARE = 40 << 16 | 10;
  static final int EXCHANGE_DELETE = 40 << 16 | 20;
  static final int QUEUE_DECLARE = 50 << 16 | 10;
  static final int QUEUE_BIND = 50 << 16 | 20;
  static final int QUEUE_DELETE = 50 << 16 | 40;
  static final int QUEUE_UNBIND = 50 << 16 | 50;
  static final int QOS = 60 << 16 | 10;
  static final int CONSUME = 60 << 16 | 20;
  static final int PUBLISH = 60 << 16 | 40;
  static final int DELIVER = 60 << 16 | 60;
  static final int GET = 60 << 16 | 70;
  static final int GET_OK = 60 << 16 | 71;
  static final int ACK = 60 << 16 | 80;
  static final int CONFIRM_SELECT = 85 << 16 | 10;
  static final int TX_SELECT = 90 << 16 | 10;
  static final int TX_COMMIT = 90 << 16 | 20;
  static final int TX_COMMIT_OK = 90 << 16 | 21;

  private Method() {}
}
