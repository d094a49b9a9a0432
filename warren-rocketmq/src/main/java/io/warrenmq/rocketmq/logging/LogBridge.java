package io.warrenmq.rocketmq.logging;

import org.apache.rocketmq.logging.org.slf4j.ILoggerFactory;
import org.apache.rocketmq.logging.org.slf4j.IMarkerFactory;
import org.apache.rocketmq.logging.org.slf4j.Marker;
import org.apache.rocketmq.logging.org.slf4j.event.Level;
import org.apache.rocketmq.logging.org.slf4j.helpers.BasicMarkerFactory;
import org.apache.rocketmq.logging.org.slf4j.helpers.LegacyAbstractLogger;
import org.apache.rocketmq.logging.org.slf4j.helpers.MessageFormatter;
import org.apache.rocketmq.logging.org.slf4j.helpers.NOPMDCAdapter;
import org.apache.rocketmq.logging.org.slf4j.spi.MDCAdapter;
import org.apache.rocketmq.logging.org.slf4j.spi.SLF4JServiceProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends RocketMQ's log to the application's SLF4J, not to files in the user's home. All of it is at
 * the level DEBUG, since the transport reports what matters.
 */
public final class LogBridge implements SLF4JServiceProvider {
  public LogBridge() {}

  @Override
  public ILoggerFactory getLoggerFactory() {
    return name -> new Forwarder(LoggerFactory.getLogger(name));
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return new BasicMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return new NOPMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}

  private static final class Forwarder extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    private final transient Logger target;

    Forwarder(Logger target) {
      this.target = target;
    }

    @Override
    protected void handleNormalizedLoggingCall(
        Level level, Marker marker, String pattern, Object[] arguments, Throwable cause) {
      target.debug(MessageFormatter.basicArrayFormat(pattern, arguments), cause);
    }

    @Override
    protected String getFullyQualifiedCallerName() {
      return Forwarder.class.getName();
    }

    @Override
    public boolean isTraceEnabled() {
      return false;
    }

    @Override
    public boolean isDebugEnabled() {
      return target.isTraceEnabled();
    }

    @Override
    public boolean isInfoEnabled() {
      return target.isDebugEnabled();
    }

    @Override
    public boolean isWarnEnabled() {
      return target.isDebugEnabled();
    }

    @Override
    public boolean isErrorEnabled() {
      return target.isDebugEnabled();
    }
  }
}
