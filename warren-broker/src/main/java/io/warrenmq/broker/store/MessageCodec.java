package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A message in the log: checksum, flags, time received, lengths of address and properties, address,
 * properties, body. It has a checksum of its own since it is read apart from its block. One thread.
 */
final class MessageCodec {
  private static final int FIXED_BYTES = 19;
  private static final int DEAD_LETTERED = 1;

  private final ByteBuffer prefix =
      ByteBuffer.allocate(FIXED_BYTES + 2 * (1 + Wire.SHORT_STRING_BYTES));
  private final CRC32C crc = new CRC32C();

  /** Neighbours mostly have one address, which they can then share. */
  private Address lastAddress = Address.of("", "");

  static int length(Message message) {
    return FIXED_BYTES + message.address().bytes().length + message.content().length;
  }

  /** Fills {@link #prefix} with all that comes before the content, and returns its length. */
  int encodePrefix(Message message) {
    byte[] address = message.address().bytes();
    prefix.clear().putInt(0).put((byte) (message.deadLettered() ? DEAD_LETTERED : 0));
    prefix.putLong(message.receivedAtMillis());
    prefix.putShort((short) address.length).putInt(message.propertiesLength()).put(address);
    crc.reset();
    crc.update(prefix(), Integer.BYTES, prefix.position() - Integer.BYTES);
    crc.update(message.content());
    prefix.putInt(0, (int) crc.getValue());
    return prefix.position();
  }

  byte[] prefix() {
    return prefix.array();
  }

  /** For repair: the length of the message that starts at the offset, or 0 if none is whole. */
  static int measure(byte[] bytes, int offset) {
    if (bytes.length - offset < FIXED_BYTES) {
      return 0;
    }
    int expected = ByteBuffer.wrap(bytes).getInt(offset);
    CRC32C sum = new CRC32C();
    for (int at = offset + Integer.BYTES; at < bytes.length; ) {
      sum.update(bytes[at++]);
      if ((int) sum.getValue() == expected && at - offset > FIXED_BYTES) {
        return at - offset;
      }
    }
    return 0;
  }

  Message decode(byte[] bytes, int offset, int length) throws MalformedException {
    if (length < FIXED_BYTES) {
      throw new MalformedException("a message is too short");
    }
    ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
    crc.reset();
    crc.update(bytes, offset + Integer.BYTES, length - Integer.BYTES);
    if (in.getInt() != (int) crc.getValue()) {
      throw new MalformedException("a message does not match its checksum");
    }
    boolean deadLettered = (in.get() & DEAD_LETTERED) != 0;
    long receivedAt = in.getLong();
    int addressLength = Short.toUnsignedInt(in.getShort());
    int propertiesLength = in.getInt();
    if (propertiesLength < 0 || (long) addressLength + propertiesLength > in.remaining()) {
      throw new MalformedException("a message's lengths reach past its end");
    }
    int contentStart = in.position() + addressLength;
    try {
      byte[] last = lastAddress.bytes();
      if (!Arrays.equals(last, 0, last.length, bytes, in.position(), contentStart)) {
        lastAddress = Address.decode(Arrays.copyOfRange(bytes, in.position(), contentStart));
      }
      byte[] content = Arrays.copyOfRange(bytes, contentStart, offset + length);
      return new Message(lastAddress, content, propertiesLength, receivedAt, deadLettered);
    } catch (AmqpException | IndexOutOfBoundsException invalid) {
      throw new MalformedException("a message's address or properties are invalid");
    }
  }
}
