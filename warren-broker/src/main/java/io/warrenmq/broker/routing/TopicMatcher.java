package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.FieldTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A tree of the patterns' words, followed along all matching branches at once. The time depends on
 * those branches alone, and no run of wildcards can make it explode.
 */
final class TopicMatcher implements Matcher {
  private static final String ONE_WORD = "*";
  private static final String ANY_WORDS = "#";

  private static final class Node {
    final boolean takesAnyWords;
    // Most nodes have children or bindings but not both, so each is made when first needed.
    Map<String, Node> children = Map.of();
    Set<Binding> bindings = Set.of();

    Node(String word) {
      takesAnyWords = word.equals(ANY_WORDS);
    }
  }

  private final Node root = new Node("");

  /** The empty key has no words, but words may be empty. */
  private static String[] words(String key) {
    return key.isEmpty() ? new String[0] : key.split("\\.", -1);
  }

  @Override
  public void add(Binding binding) {
    Node node = root;
    for (String word : words(binding.key())) {
      if (node.children.isEmpty()) {
        node.children = new HashMap<>(2);
      }
      node = node.children.computeIfAbsent(word, Node::new);
    }
    if (node.bindings.isEmpty()) {
      node.bindings = new LinkedHashSet<>(2);
    }
    node.bindings.add(binding);
  }

  @Override
  public void remove(Binding binding) {
    remove(root, words(binding.key()), 0, binding);
  }

  /** Returns whether the node is left with no use. */
  private static boolean remove(Node node, String[] words, int depth, Binding binding) {
    if (depth == words.length) {
      node.bindings.remove(binding);
    } else {
      node.children.computeIfPresent(
          words[depth], (_, child) -> remove(child, words, depth + 1, binding) ? null : child);
    }
    return node.bindings.isEmpty() && node.children.isEmpty();
  }

  @Override
  public void match(List<String> keys, Supplier<FieldTable> headers, Collection<Binding> into) {
    Set<Node> matched = new LinkedHashSet<>();
    for (String key : keys) {
      matched.addAll(follow(words(key)));
    }
    matched.forEach(node -> into.addAll(node.bindings));
  }

  private Collection<Node> follow(String[] words) {
    // A node for any words stays reached for good; every other is reached from its parent alone.
    Set<Node> staying = new LinkedHashSet<>();
    List<Node> passing = new ArrayList<>();
    reach(root, passing, staying);
    for (String word : words) {
      List<Node> from = passing;
      from.addAll(staying);
      passing = new ArrayList<>();
      for (Node node : from) {
        reach(node.children.get(word), passing, staying);
        if (!word.equals(ONE_WORD)) {
          reach(node.children.get(ONE_WORD), passing, staying);
        }
      }
    }
    passing.addAll(staying);
    return passing;
  }

  private static void reach(@Nullable Node reached, List<Node> passing, Set<Node> staying) {
    for (Node node = reached; node != null; node = node.children.get(ANY_WORDS)) {
      (node.takesAnyWords ? staying : passing).add(node);
    }
  }
}
