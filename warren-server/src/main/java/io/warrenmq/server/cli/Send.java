package io.warrenmq.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.Warren;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "send",
    description = "Send a persistent message, and wait until a queue has it.",
    footer = {
      "%nExamples:",
      "  warren send --key mail 'Hello'",
      "  warren send --exchange orders --key order.created --lines < orders.jsonl"
    })
final class Send extends Action {
  private static final int LARGEST_BODY_BYTES = 512 << 20;
  private static final int UNCONFIRMED_LINES = 8192;
  private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  @Mixin private BrokerOption broker = new BrokerOption();

  @Option(
      names = "--exchange",
      paramLabel = "NAME",
      description = "Without one, the key names a queue.")
  private @Nullable String exchange;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(names = "--key", required = true, paramLabel = "KEY", description = "The routing key.")
  private String key;

  @Option(names = "--lines", description = "Send each line of standard input as a message.")
  private boolean lines;

  @Option(names = "--content-type", paramLabel = "TYPE", description = "Such as application/json.")
  private @Nullable String contentType;

  @Option(
      names = "--header",
      paramLabel = "NAME=TEXT",
      showDefaultValue = Visibility.NEVER,
      description = "May be repeated.")
  private Map<String, String> headers = new LinkedHashMap<>();

  @Parameters(arity = "0..1", paramLabel = "BODY", description = "Without it, standard input.")
  private @Nullable String body;

  @Override
  void run(Terminal terminal) throws IOException {
    if (lines && body != null) {
      throw new ParameterException(spec.commandLine(), "--lines reads standard input, not a BODY");
    }
    // The JVM puts this in place of what the locale cannot spell.
    if (body != null && body.indexOf('\uFFFD') >= 0) {
      throw new IOException("the BODY is not text in this locale: give it on standard input");
    }
    Destination destination = new Destination(Objects.requireNonNullElse(exchange, ""), key);
    Message.Builder message =
        Message.builder(new byte[0]).contentType(contentType).headers(headers);
    try (Warren warren = broker.connect(terminal, "warren send")) {
      if (lines) {
        sendLines(terminal.in(), warren.template(), destination, message);
      } else {
        warren.template().send(destination, message.body(body(terminal.in())).build());
      }
    }
  }

  private byte[] body(InputStream in) throws IOException {
    byte[] bytes = body != null ? body.getBytes(UTF_8) : in.readNBytes(LARGEST_BODY_BYTES + 1);
    if (bytes.length > LARGEST_BODY_BYTES) {
      throw new IOException("standard input is longer than 512 MiB, the most that a broker takes");
    }
    return bytes;
  }

  private static void sendLines(
      InputStream in, MessageTemplate template, Destination destination, Message.Builder message)
      throws IOException {
    // Latin-1 maps each byte to itself, so a line in any encoding goes through unchanged.
    BufferedReader reader = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
    ArrayDeque<CompletableFuture<SendResult>> unconfirmed = new ArrayDeque<>();
    long confirmed = 0;
    String line = reader.readLine();
    if (line != null && line.startsWith(BYTE_ORDER_MARK)) {
      line = line.substring(BYTE_ORDER_MARK.length());
    }
    for (; line != null; line = reader.readLine()) {
      unconfirmed.add(
          template.sendAsync(destination, message.body(line.getBytes(ISO_8859_1)).build()));
      while (!unconfirmed.isEmpty()
          && (unconfirmed.size() > UNCONFIRMED_LINES || unconfirmed.element().isDone())) {
        await(unconfirmed.remove(), ++confirmed);
      }
    }
    while (!unconfirmed.isEmpty()) {
      await(unconfirmed.remove(), ++confirmed);
    }
  }

  private static void await(CompletableFuture<SendResult> send, long line) throws IOException {
    try {
      send.join();
    } catch (CompletionException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      throw new IOException(
          "line " + line + " is the first that was not confirmed: " + Cli.describe(cause), failure);
    }
  }
}
