package io.warrenmq.broker.store;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of a data directory. Any other file there is left alone. */
final class FileNames {
  static final String CHECKPOINT = "checkpoint";

  /** Only the checkpoint knows older definitions and removals, so repair needs a second one. */
  static final String CHECKPOINT_COPY = "checkpoint.copy";

  static final String RESERVE = "reserve";

  /** Files that are being written. They get their real names once they are synced. */
  static final String NEXT_SEGMENT = "segment.next";

  static final String NEXT_CHECKPOINT = "checkpoint.next";

  private static final Pattern NUMBERED = Pattern.compile("(\\d{12})\\.(log|index|spare)");

  private FileNames() {}

  static String segment(long number) {
    return numbered(number, ".log");
  }

  static String index(long number) {
    return numbered(number, ".index");
  }

  static String spare(long number) {
    return numbered(number, ".spare");
  }

  private static String numbered(long number, String extension) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, 12 - digits.length())) + digits + extension;
  }

  /** The number of a segment, index or spare file, or -1 for any other name. */
  static long number(String name) {
    Matcher matcher = NUMBERED.matcher(name);
    return matcher.matches() ? Long.parseLong(matcher.group(1)) : -1;
  }

  /** Whether the file is the store's, as against one that someone else put in its directory. */
  static boolean isOwn(String name) {
    return number(name) >= 0
        || List.of(CHECKPOINT, CHECKPOINT_COPY, RESERVE, NEXT_SEGMENT, NEXT_CHECKPOINT)
            .contains(name);
  }

  static boolean isSegment(String name) {
    return number(name) >= 0 && name.endsWith(".log");
  }
}
