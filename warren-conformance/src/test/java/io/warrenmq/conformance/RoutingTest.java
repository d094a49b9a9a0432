package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Envelope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest extends OnBothBrokers {
  @Test
  void directMatchesTheWholeKeyAndFanoutIgnoresIt() throws Exception {
    declareBound("a", "amq.direct", "a");
    declareBound("star", "amq.direct", "*");
    channel.queueBind("a", "amq.fanout", "one");
    channel.queueBind("a", "amq.fanout", "two");
    channel.queueBind("star", "amq.fanout", "");
    publish("amq.direct", "a", "direct");
    publish("amq.direct", "A", "other case");
    publish("amq.fanout", "any", "fanout");
    assertThat(drain("a")).containsExactly("direct", "fanout");
    assertThat(drain("star")).containsExactly("fanout");
  }

  @Test
  void topicPatternsMatchWords() throws Exception {
    List<String> keys =
        List.of("", ".", "a", "b", "a.", "a.b", "a..b", "a.b.c", "a.x.y.b", "*", "#", "ab");
    Map<String, List<String>> matches = new LinkedHashMap<>();
    matches.put("", List.of(""));
    matches.put("#", keys);
    matches.put("#.#", keys);
    matches.put("*", List.of("a", "b", "*", "#", "ab"));
    matches.put("*.*", List.of(".", "a.", "a.b"));
    matches.put("*.#", keys.subList(1, keys.size()));
    matches.put("a.*", List.of("a.", "a.b"));
    matches.put("a.", List.of("a."));
    matches.put("a*", List.of());
    matches.put("a.#", List.of("a", "a.", "a.b", "a..b", "a.b.c", "a.x.y.b"));
    matches.put("#.b", List.of("b", "a.b", "a..b", "a.x.y.b"));
    matches.put("a.*.b", List.of("a..b"));
    matches.put("a.#.b", List.of("a.b", "a..b", "a.x.y.b"));
    matches.put("#.b.#", List.of("b", "a.b", "a..b", "a.b.c", "a.x.y.b"));
    for (String pattern : matches.keySet()) {
      declareBound("q" + pattern, "amq.topic", pattern);
    }
    for (String key : keys) {
      publish("amq.topic", key, key);
    }
    for (var expected : matches.entrySet()) {
      assertThat(drain("q" + expected.getKey()))
          .as("pattern '%s'", expected.getKey())
          .isEqualTo(expected.getValue());
    }
  }

  @Test
  void overlappingPatternsGiveOneCopyAndUnbindOneByOne() throws Exception {
    declareBound("q", "amq.topic", "a.*");
    channel.queueBind("q", "amq.topic", "a.*.c");
    channel.queueBind("q", "amq.topic", "#.c");
    publish("amq.topic", "a.c", "once");
    channel.queueUnbind("q", "amq.topic", "#.c");
    channel.queueUnbind("q", "amq.topic", "a.*");
    publish("amq.topic", "a.c", "unbound");
    publish("amq.topic", "a.b.c", "longer");
    assertThat(drain("q")).containsExactly("once", "longer");
  }

  @ParameterizedTest
  @CsvSource({",ab abx", "all,ab abx", "any,a ab abx", "all-with-x,abx", "any-with-x,a ab abx x"})
  void headersMatchInFourModes(String mode, String expected) throws Exception {
    declare("q");
    Map<String, Object> binding = table("a", 1, "b", "two", "x-c", true);
    if (mode != null) {
      binding.put("x-match", mode);
    }
    channel.queueBind("q", "amq.headers", "ignored", binding);
    publish("amq.headers", "", "none");
    publish("amq.headers", "", headers("a", 2), "wrong");
    publish("amq.headers", "", headers("a", 1), "a");
    publish("amq.headers", "", headers("a", 1, "b", "two"), "ab");
    publish("amq.headers", "", headers("a", 1, "b", "two", "x-c", true), "abx");
    publish("amq.headers", "", headers("x-c", true), "x");
    assertThat(drain("q")).containsExactly(expected.split(" "));
  }

  @Test
  void headerValuesMatchAcrossIntegerWidthsAndVoidMatchesPresence() throws Exception {
    declare("q");
    channel.queueBind("q", "amq.match", "", table("x-match", "any", "n", 1, "present", null));
    publish("amq.match", "", headers("n", 1L), "long");
    publish("amq.match", "", headers("n", (byte) 1), "byte");
    publish("amq.match", "", headers("n", 1.0), "double");
    publish("amq.match", "", headers("n", "1"), "text");
    publish("amq.match", "", headers("present", "anything"), "present");
    assertThat(drain("q")).containsExactly("long", "byte", "present");
  }

  @Test
  void anEmptyHeadersBindingMatchesAllButNotAny() throws Exception {
    declareBound("all", "amq.match", "");
    declare("any");
    channel.queueBind("any", "amq.match", "", table("x-match", "any"));
    publish("amq.match", "", "m");
    assertThat(drain("all")).containsExactly("m");
    assertThat(drain("any")).isEmpty();
  }

  @Test
  void anUnknownMatchModeIsRefused() throws Exception {
    declare("q");
    assertPreconditionFails(
        "Invalid x-match field value <<\"some\">>; expected all, any, all-with-x, or any-with-x",
        it -> it.queueBind("q", "amq.match", "", table("x-match", "some")));
    assertPreconditionFails(
        "Invalid x-match field type signedint (value 1); expected longstr",
        it -> it.queueBind("q", "amq.match", "", table("x-match", 1)));
  }

  @Test
  void exchangesBoundInACycleGiveEachQueueOneCopyUnderTheFirstName() throws Exception {
    channel.exchangeBind("amq.fanout", "amq.topic", "#");
    channel.exchangeBind("amq.topic", "amq.fanout", "");
    channel.exchangeBind("amq.fanout", "amq.fanout", "");
    declareBound("q", "amq.fanout", "");
    channel.queueBind("q", "amq.topic", "#");
    declareBound("far", "amq.fanout", "");
    publish("amq.topic", "key", "m");
    assertThat(drain("q")).containsExactly("m");
    assertThat(get("far").getEnvelope())
        .extracting(Envelope::getExchange, Envelope::getRoutingKey)
        .containsExactly("amq.topic", "key");
  }

  @Test
  void alternateExchangesTakeWhatMatchesNoBindingAndMayFormACycle() throws Exception {
    channel.exchangeDeclare("first", "direct", false, false, table("alternate-exchange", "second"));
    channel.exchangeDeclare("second", "direct", false, false, table("alternate-exchange", "first"));
    declareBound("a", "first", "a");
    declareBound("b", "second", "b");
    channel.queueBind("b", "second", "a");
    List<String> returned = new CopyOnWriteArrayList<>();
    channel.addReturnListener(it -> returned.add(it.getRoutingKey()));
    for (String key : List.of("a", "b", "c")) {
      channel.basicPublish("first", key, true, null, key.getBytes(UTF_8));
    }
    assertThat(drain("a")).containsExactly("a");
    assertThat(drain("b")).containsExactly("b");
    assertThat(returned).containsExactly("c");
  }

  @Test
  void aMatchingBindingThatLeadsNowhereKeepsAMessageFromTheAlternate() throws Exception {
    channel.exchangeDeclare("x", "direct", false, false, table("alternate-exchange", "amq.fanout"));
    channel.exchangeBind("amq.topic", "x", "matched");
    declareBound("q", "amq.fanout", "");
    publish("x", "matched", "lost");
    publish("x", "other", "caught");
    assertThat(drain("q")).containsExactly("caught");
  }

  @Test
  void anAlternateExchangeMayBeDeclaredLaterButMustBeNamedByAString() throws Exception {
    channel.exchangeDeclare("x", "direct", false, false, table("alternate-exchange", "later"));
    publish("x", "", "before");
    channel.exchangeDeclare("later", "fanout");
    declareBound("q", "later", "");
    publish("x", "", "after");
    assertThat(drain("q")).containsExactly("after");
    assertPreconditionFails(
        "invalid type 'signedint' for arg 'alternate-exchange' in " + exchange("y"),
        it -> it.exchangeDeclare("y", "direct", false, false, table("alternate-exchange", 1)));
  }
}
