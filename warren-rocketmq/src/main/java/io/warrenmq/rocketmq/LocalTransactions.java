package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.Warren;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One kind of RocketMQ's transactional messages, which are delivered only if a local transaction
 * commits. A client can have any number of kinds. Thread-safe.
 */
public final class LocalTransactions {
  private static final Logger LOG = LoggerFactory.getLogger(LocalTransactions.class);

  /** What became of a local transaction. */
  public enum Outcome {
    COMMITTED,
    ROLLED_BACK,
    /**
     * The broker asks again later, and gives the message up after 15 times unless set otherwise.
     */
    UNKNOWN
  }

  /** Looks up what became of the local transaction of a message. Any thread may call it. */
  public interface Check {
    /** An exception counts as {@link Outcome#UNKNOWN}. */
    Outcome check(Message message) throws Exception;
  }

  private final Warren warren;
  private final String group;
  private final Check check;

  /** The ids of the messages whose local transactions have not ended here. */
  private final Set<String> running = ConcurrentHashMap.newKeySet();

  private LocalTransactions(Warren warren, String kind, Check check) {
    this.warren = warren;
    this.group = Names.group(kind);
    this.check = check;
  }

  /**
   * Registers a kind, which is a producer group. Call it at each start: the check also answers for
   * the messages of earlier runs and of other instances.
   *
   * @throws UnsupportedFeatureException if the client is not on RocketMQ
   */
  public static LocalTransactions register(Warren warren, String kind, Check check) {
    LocalTransactions transactions = new LocalTransactions(warren, kind, check);
    warren.unwrap(CheckBacks.class).register(transactions.group, transactions::outcomeOf);
    return transactions;
  }

  /**
   * Stores the message unseen, runs the local transaction on this thread, and then releases the
   * message. If the send fails, the transaction does not run. If the transaction throws, it may
   * still have committed, so the check decides about the message and the exception goes on.
   */
  public SendResult send(
      Destination destination, Object payload, SendOptions options, Consumer<Message> transaction) {
    Wire wire = warren.unwrap(CheckBacks.class).wire;
    HalfMessage half = new HalfMessage(group);
    SendResult result =
        warren.template().convertAndSend(destination, payload, options.extension(half));
    Message message = half.message();
    running.add(result.messageId());
    boolean committed = false;
    try {
      transaction.accept(message);
      committed = true;
      return result;
    } finally {
      running.remove(result.messageId());
      half.end(wire, committed ? Outcome.COMMITTED : outcomeOf(message));
    }
  }

  private Outcome outcomeOf(Message message) {
    try {
      return running.contains(message.messageId())
          ? Outcome.UNKNOWN
          : requireNonNull(check.check(message));
    } catch (Exception failure) {
      LOG.warn(
          "The check of a transaction of kind {} failed; the broker will ask again",
          group,
          failure);
      return Outcome.UNKNOWN;
    }
  }
}
