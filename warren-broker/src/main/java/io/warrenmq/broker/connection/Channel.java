package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.CHANNEL_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.COMMAND_INVALID;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_IMPLEMENTED;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.netty.buffer.ByteBuf;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.routing.Session;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One AMQP channel: it hands each method to its part, and keeps replies behind their syncs. */
final class Channel {
  private record Reply(long batch, int method, UnaryOperator<Outbound> arguments) {}

  final int number;
  final Session session;
  final Publisher publisher;
  final Deliveries deliveries;
  private final Declarations declarations;
  private final Connection connection;
  private final Outbound out;
  private @Nullable Confirms confirms;
  private @Nullable Transaction transaction;

  /** While there is one, no method is taken that would be answered ahead of it. */
  private @Nullable Reply heldReply;

  private boolean listedAsWaiting;
  private boolean closing;

  Channel(int number, Session session, Connection connection) {
    this.number = number;
    this.session = session;
    this.connection = connection;
    this.out = connection.out;
    this.publisher = new Publisher(this, connection);
    this.deliveries = new Deliveries(this, connection);
    this.declarations = new Declarations(this, connection.services);
  }

  @Nullable Transaction transaction() {
    return transaction;
  }

  @Nullable Confirms confirms() {
    return confirms;
  }

  /** Returns false if the frame must be offered again later. */
  boolean onContent(int type, ByteBuf in) {
    if (closing) {
      return true;
    }
    if (type == Frame.HEADER) {
      return publisher.onHeader(in);
    }
    publisher.onBody(in);
    return true;
  }

  /** Returns false if the frame must be offered again later. */
  boolean onMethod(int method, ByteBuf in) {
    if (closing) {
      return onMethodWhileClosing(method);
    }
    publisher.requireBetweenMessages();
    if (method == Method.BASIC_ACK) {
      deliveries.settle(in.readLong(), (in.readByte() & 1) != 0, Outcome.ACK);
      return true;
    }
    connection.settleAcks();
    if (method == Method.BASIC_PUBLISH) {
      if (!connection.intake.mayPublish()) {
        return false;
      }
      publisher.onPublish(in);
      return true;
    }
    if (heldReply != null) {
      return false;
    }
    // What earlier methods set off comes before this one's reply.
    connection.deliverReady();
    if (method == Method.BASIC_GET) {
      return deliveries.onGet(in);
    }
    onOtherMethod(method, in);
    return true;
  }

  private void onOtherMethod(int method, ByteBuf in) {
    switch (method) {
      case Method.BASIC_NACK, Method.BASIC_REJECT -> {
        long tag = in.readLong();
        int flags = method == Method.BASIC_NACK ? in.readByte() : in.readByte() << 1;
        deliveries.settle(
            tag, (flags & 1) != 0, (flags & 2) != 0 ? Outcome.REQUEUE : Outcome.REJECT);
      }
      case Method.BASIC_QOS -> deliveries.onQos(in);
      case Method.BASIC_CONSUME -> deliveries.onConsume(in);
      case Method.BASIC_CANCEL -> deliveries.onCancel(in);
      case Method.BASIC_RECOVER_ASYNC -> deliveries.onRecover(in);
      case Method.BASIC_RECOVER -> {
        deliveries.onRecover(in);
        out.method(number, Method.BASIC_RECOVER_OK).end();
      }
      case Method.EXCHANGE_DECLARE,
          Method.EXCHANGE_DELETE,
          Method.EXCHANGE_BIND,
          Method.EXCHANGE_UNBIND,
          Method.QUEUE_DECLARE,
          Method.QUEUE_BIND,
          Method.QUEUE_UNBIND,
          Method.QUEUE_PURGE,
          Method.QUEUE_DELETE ->
          declarations.onMethod(method, in.skipBytes(Short.BYTES));
      case Method.CONFIRM_SELECT -> selectConfirms((in.readByte() & 1) != 0);
      case Method.TX_SELECT -> selectTransactions();
      case Method.TX_COMMIT -> commit();
      case Method.TX_ROLLBACK -> {
        openTransaction().rollBack(deliveries.unacked);
        out.method(number, Method.TX_ROLLBACK_OK).end();
      }
      case Method.CHANNEL_FLOW -> {
        if ((in.readByte() & 1) == 0) {
          throw NOT_IMPLEMENTED.error("active=false");
        }
        out.method(number, Method.CHANNEL_FLOW_OK).bit(true).end();
      }
      case Method.CHANNEL_CLOSE -> {
        release();
        replyAfter(batchBeforeClose(), Method.CHANNEL_CLOSE_OK, reply -> reply);
      }
      case Method.ACCESS_REQUEST -> out.method(number, Method.ACCESS_REQUEST_OK).shortInt(1).end();
      case Method.BASIC_CANCEL_OK, Method.CHANNEL_CLOSE_OK -> {}
      case Method.CHANNEL_OPEN -> throw CHANNEL_ERROR.error("second 'channel.open' seen");
      default -> throw COMMAND_INVALID.error("unimplemented method %s", Method.describe(method));
    }
  }

  /** Until the client confirms the close, all else that it sends is dropped. */
  private boolean onMethodWhileClosing(int method) {
    if (heldReply != null && method != Method.BASIC_PUBLISH && method != Method.BASIC_ACK) {
      return false;
    }
    if (method == Method.CHANNEL_CLOSE) {
      out.method(number, Method.CHANNEL_CLOSE_OK).end();
    } else if (method == Method.CHANNEL_CLOSE_OK) {
      connection.forget(this);
    }
    return true;
  }

  String readQueueName(ByteBuf in) {
    return declarations.orLastDeclared(Wire.readShortString(in));
  }

  private void selectConfirms(boolean noWait) {
    if (transaction != null) {
      throw PRECONDITION_FAILED.error("cannot switch from tx to confirm mode");
    }
    if (confirms == null) {
      confirms = new Confirms();
    }
    if (!noWait) {
      out.method(number, Method.CONFIRM_SELECT_OK).end();
    }
  }

  private void selectTransactions() {
    if (confirms != null) {
      throw PRECONDITION_FAILED.error("cannot switch from confirm to tx mode");
    }
    if (transaction == null) {
      transaction = new Transaction(connection.services);
    }
    out.method(number, Method.TX_SELECT_OK).end();
  }

  private Transaction openTransaction() {
    if (transaction == null) {
      throw PRECONDITION_FAILED.error("channel is not transactional");
    }
    return transaction;
  }

  private void commit() {
    boolean accepted = openTransaction().commit(publisher, deliveries);
    if (!accepted) {
      connection.deliverReady();
      throw PRECONDITION_FAILED.error("partial tx completion");
    }
    replyAfter(connection.services.journal().latestBatch(), Method.TX_COMMIT_OK, reply -> reply);
  }

  /** Owes the message a confirm, if the channel gives them. */
  void published(long batch, boolean accepted) {
    if (confirms != null) {
      confirms.add(batch, accepted);
      waitFor(batch);
    }
  }

  void replyAfter(long batch, int method, UnaryOperator<Outbound> arguments) {
    heldReply = new Reply(batch, method, arguments);
    sendSynced(connection.services.journal().syncedBatch());
    if (heldReply != null) {
      waitFor(batch);
    }
  }

  private void waitFor(long batch) {
    connection.needsSync(batch);
    if (!listedAsWaiting) {
      listedAsWaiting = true;
      connection.waitsForSync(this);
    }
  }

  /** Sends what the sync of this batch allows. Returns whether more waits for a later one. */
  boolean onSynced(long batch) {
    sendSynced(batch);
    listedAsWaiting = heldReply != null || (confirms != null && confirms.owedCount() > 0);
    return listedAsWaiting;
  }

  private void sendSynced(long batch) {
    if (confirms != null) {
      confirms.send(batch, number, out);
    }
    Reply reply = heldReply;
    if (reply == null || reply.batch > batch) {
      return;
    }
    heldReply = null;
    reply.arguments.apply(out.method(number, reply.method)).end();
    if (reply.method == Method.CHANNEL_CLOSE || reply.method == Method.CHANNEL_CLOSE_OK) {
      silence();
    }
    if (reply.method == Method.CHANNEL_CLOSE_OK) {
      connection.forget(this);
    }
  }

  /** Nothing more is sent on it. */
  void silence() {
    heldReply = null;
    if (confirms != null) {
      confirms.forget();
    }
  }

  /** A close comes after the confirms that are owed, and makes its acknowledgements durable. */
  long batchBeforeClose() {
    boolean used = deliveries.delivered() > 0 || publisher.published() > 0;
    // Under an alarm the disk may be stuck, and a close must still end.
    return used && connection.services.alarms().reason() == null
        ? connection.services.journal().latestBatch()
        : 0;
  }

  /** Closes the channel for an error. */
  void fail(AmqpException error, int method) {
    release();
    replyAfter(batchBeforeClose(), Method.CHANNEL_CLOSE, reply -> reply.reason(error, method));
  }

  private void release() {
    connection.settleAcks();
    Release release = new Release();
    giveUp(release);
    release.run();
  }

  /** Takes no more work, and hands over all that it holds. */
  void giveUp(Release release) {
    closing = true;
    publisher.abandonMessage();
    if (transaction != null) {
      transaction.rollBack(deliveries.unacked);
    }
    deliveries.giveUp(release);
  }
}
