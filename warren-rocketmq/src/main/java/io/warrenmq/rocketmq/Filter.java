package io.warrenmq.rocketmq;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Declarable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.rocketmq.common.filter.ExpressionType;
import org.apache.rocketmq.remoting.protocol.heartbeat.SubscriptionData;
import org.apache.rocketmq.remoting.protocol.subscription.SimpleSubscriptionData;

/** What one group's bindings take from one topic. Immutable. */
final class Filter {
  static final String SQL_ARGUMENT = "sql";
  static final Filter ALL = new Filter(Set.of(everything("")));

  /** Warren's own kind of expression, for what RocketMQ's tags cannot say. */
  private static final String PATTERN = "PATTERN";

  private static final String LITERAL = "LITERAL";

  /** What comes through an expression whole: its parsers trim spaces and control characters. */
  private static final Pattern PLAIN_TAG = Pattern.compile("(?U)[^\\s\\p{Cntrl}|*]+");

  private final Set<SimpleSubscriptionData> bindings;
  private final Set<String> literals = new TreeSet<>();
  private final List<String[]> patterns = new ArrayList<>();
  private final Set<String> conditions = new TreeSet<>();
  private boolean all;

  Filter(Set<SimpleSubscriptionData> bindings) {
    this.bindings = bindings;
    for (SimpleSubscriptionData binding : bindings) {
      String expression = binding.getExpression();
      switch (binding.getExpressionType()) {
        case ExpressionType.SQL92 -> conditions.add("(" + expression + ")");
        case PATTERN -> patterns.add(words(expression));
        case LITERAL -> literals.add(expression);
        default -> {
          all |= expression.equals(SubscriptionData.SUB_ALL);
          literals.addAll(List.of(expression.strip().split("\\s*\\|\\|\\s*")));
        }
      }
    }
    if (!conditions.isEmpty() && conditions.size() < bindings.size()) {
      throw RocketTransport.unsupported(
          "bindings both with and without SQL between one queue and one exchange");
    }
  }

  static SimpleSubscriptionData everything(String topic) {
    return new SimpleSubscriptionData(topic, ExpressionType.TAG, SubscriptionData.SUB_ALL, 0);
  }

  /** A binding in the form that is stored with its group. */
  static SimpleSubscriptionData entryOf(Binding binding) {
    String topic = Names.topic(binding.source().name());
    String key = binding.key();
    // RocketMQ does not keep an exchange's type, so one that was not declared here is a topic.
    boolean typeless = binding.source().mode() == Declarable.Mode.MUST_EXIST;
    boolean wildcards = typeless || binding.source().type().equals("topic");
    boolean takesAll =
        binding.source().type().equals("fanout")
            || (wildcards && key.equals("#"))
            || (typeless && key.matches("\\*?"));
    if (!Set.of(SQL_ARGUMENT).containsAll(binding.arguments().keySet())) {
      throw RocketTransport.unsupported("the binding arguments " + binding.arguments().keySet());
    } else if (!binding.arguments().isEmpty()) {
      if (!takesAll) {
        throw RocketTransport.unsupported(
            "SQL beside the key '" + key + "'; bind with # and test TAGS");
      }
      return new SimpleSubscriptionData(
          topic, ExpressionType.SQL92, String.valueOf(binding.arguments().get(SQL_ARGUMENT)), 0);
    } else if (takesAll) {
      return everything(topic);
    } else if (wildcards && Stream.of(words(key)).anyMatch(word -> word.matches("[*#]"))) {
      return new SimpleSubscriptionData(topic, PATTERN, key, 0);
    }
    boolean tags = PLAIN_TAG.matcher(key).matches() || (typeless && key.contains("||"));
    return new SimpleSubscriptionData(topic, tags ? ExpressionType.TAG : LITERAL, key, 0);
  }

  /** Only the broker evaluates SQL, so here it takes every tag. */
  boolean takes(String tag) {
    return all
        || !conditions.isEmpty()
        || literals.contains(tag)
        || (!patterns.isEmpty() && matchesPattern(words(tag)));
  }

  boolean skipsNothing() {
    return all;
  }

  String type() {
    return conditions.isEmpty() ? ExpressionType.TAG : ExpressionType.SQL92;
  }

  /** For the broker, which may let more through than {@link #takes} does. */
  String expression() {
    if (!conditions.isEmpty()) {
      return String.join(" OR ", conditions);
    }
    boolean onlyTags =
        !all && patterns.isEmpty() && literals.stream().allMatch(PLAIN_TAG.asMatchPredicate());
    return onlyTags ? String.join("||", literals) : SubscriptionData.SUB_ALL;
  }

  boolean sameAs(Filter other) {
    return bindings.equals(other.bindings);
  }

  private boolean matchesPattern(String[] key) {
    for (String[] pattern : patterns) {
      // The numbers of words that the pattern so far can have covered.
      BitSet covered = BitSet.valueOf(new long[] {1});
      for (int i = 0; i < pattern.length && !covered.isEmpty(); i++) {
        String word = pattern[i];
        BitSet next = new BitSet();
        if (word.equals("#")) {
          next.set(covered.nextSetBit(0), key.length + 1);
        } else {
          covered.stream()
              .filter(at -> at < key.length && (word.equals("*") || word.equals(key[at])))
              .forEach(at -> next.set(at + 1));
        }
        covered = next;
      }
      if (covered.get(key.length)) {
        return true;
      }
    }
    return false;
  }

  private static String[] words(String key) {
    return key.isEmpty() ? new String[0] : key.split("\\.", -1);
  }
}
