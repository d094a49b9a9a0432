package io.warrenmq.rocketmq;

import io.warrenmq.client.ConnectionException;
import org.apache.rocketmq.remoting.exception.RemotingCommandException;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;

/** Reads RocketMQ's commands. */
final class Commands {
  private Commands() {}

  static <T extends org.apache.rocketmq.remoting.CommandCustomHeader> T header(
      RemotingCommand command, Class<T> type) {
    try {
      return command.decodeCommandCustomHeader(type);
    } catch (RemotingCommandException malformed) {
      throw new ConnectionException("RocketMQ's answer is malformed", malformed);
    }
  }
}
