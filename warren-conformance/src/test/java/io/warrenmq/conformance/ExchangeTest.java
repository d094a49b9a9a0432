package io.warrenmq.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExchangeTest extends OnBothBrokers {
  @ParameterizedTest
  @CsvSource({
    "amq.direct,direct,false",
    "amq.fanout,fanout,false",
    "amq.topic,topic,false",
    "amq.headers,headers,false",
    "amq.match,headers,false"
  })
  void thePredeclaredOnesCanBeRedeclaredButNotDeleted(String name, String type, boolean internal)
      throws Exception {
    channel.exchangeDeclare(name, type, true, false, internal, null);
    assertClosesChannel(
        403,
        "ACCESS_REFUSED - deletion of system " + exchange(name) + " not allowed",
        it -> it.exchangeDelete(name));
  }

  @Test
  void theAmqPrefixIsReserved() throws Exception {
    assertClosesChannel(
        403,
        "ACCESS_REFUSED - exchange name 'amq.x' contains reserved prefix 'amq.*'",
        it -> it.exchangeDeclare("amq.x", "direct"));
  }

  @Test
  void theDefaultExchangeCannotBeTouched() throws Exception {
    declare("q");
    for (ChannelAction action :
        List.<ChannelAction>of(
            it -> it.exchangeDeclare("", "direct", true),
            it -> it.exchangeDeclarePassive(""),
            it -> it.exchangeDelete(""),
            it -> it.queueBind("q", "", "k"),
            it -> it.queueUnbind("q", "", "q"),
            it -> it.exchangeBind("", "amq.direct", "k"),
            it -> it.exchangeBind("amq.direct", "", "k"))) {
      assertClosesChannel(
          403, "ACCESS_REFUSED - operation not permitted on the default exchange", action);
    }
  }

  @Test
  void anUnknownTypeIsRefusedByName() throws Exception {
    assertPreconditionFails(
        "unknown exchange type 'x-nonesuch'", it -> it.exchangeDeclare("x", "x-nonesuch"));
  }

  @Test
  void aRedeclareMustBeEquivalent() throws Exception {
    channel.exchangeDeclare("x", "direct", true, false, false, null);
    channel.exchangeDeclare("x", "direct", true, false, false, table("note", "not compared"));
    String text = "inequivalent arg '%s' for " + exchange("x") + ": received %s but current is %s";
    assertPreconditionFails(
        text.formatted("type", "'topic'", "'direct'"),
        it -> it.exchangeDeclare("x", "topic", false, true, true, null));
    assertPreconditionFails(
        text.formatted("durable", "'false'", "'true'"),
        it -> it.exchangeDeclare("x", "direct", false, true, true, null));
    assertPreconditionFails(
        text.formatted("auto_delete", "'true'", "'false'"),
        it -> it.exchangeDeclare("x", "direct", true, true, true, null));
    assertPreconditionFails(
        text.formatted("internal", "'true'", "'false'"),
        it -> it.exchangeDeclare("x", "direct", true, false, true, null));
    assertPreconditionFails(
        text.formatted("alternate-exchange", "the value 'y' of type 'longstr'", "none"),
        it -> it.exchangeDeclare("x", "direct", true, false, table("alternate-exchange", "y")));
  }

  @Test
  void aPassiveDeclareCreatesNothingAndAMissingExchangeCanBeDeleted() throws Exception {
    assertClosesChannel(
        404, "NOT_FOUND - no " + exchange("x"), it -> it.exchangeDeclarePassive("x"));
    assertThat(channel.exchangeDelete("x")).isNotNull();
  }

  @Test
  void ifUnusedSparesAnExchangeThatIsTheSourceOfABinding() throws Exception {
    channel.exchangeDeclare("source", "fanout");
    channel.exchangeDeclare("destination", "fanout");
    channel.exchangeBind("destination", "source", "");
    assertPreconditionFails(
        exchange("source") + " in use", it -> it.exchangeDelete("source", true));
    channel.exchangeDelete("destination", true);
    channel.exchangeDelete("source", true);
    assertThat(exchangeExists("source")).isFalse();
  }

  @Test
  void anInternalExchangeIsReachedOnlyThroughAnother() throws Exception {
    channel.exchangeDeclare("x", "fanout", false, false, true, null);
    declareBound("q", "x", "");
    channel.exchangeBind("x", "amq.fanout", "");
    assertClosesChannel(
        403,
        "ACCESS_REFUSED - cannot publish to internal " + exchange("x"),
        it -> it.basicPublish("x", "", null, new byte[0]));
    publish("amq.fanout", "", "m");
    assertThat(drain("q")).containsExactly("m");
  }

  @Test
  void autoDeleteFollowsTheLastBindingAndCascades() throws Exception {
    channel.exchangeDeclare("outer", "direct", false, true, null);
    channel.exchangeDeclare("inner", "direct", false, true, null);
    channel.exchangeBind("inner", "outer", "");
    declare("q");
    channel.queueUnbind("q", "inner", "never bound");
    channel.queueBind("q", "inner", "a");
    channel.queueBind("q", "inner", "b");
    channel.queueUnbind("q", "inner", "a");
    assertThat(exchangeExists("inner")).isTrue();
    channel.queueDelete("q");
    assertThat(exchangeExists("inner")).isFalse();
    assertThat(exchangeExists("outer")).isFalse();
  }

  @Test
  void bindingNeedsBothEndsButUnbindingNeedsNothing() throws Exception {
    assertClosesChannel(404, "NOT_FOUND - no " + exchange("x"), it -> it.queueBind("q", "x", ""));
    assertClosesChannel(
        404, "NOT_FOUND - no " + queue("q"), it -> it.queueBind("q", "amq.direct", ""));
    assertClosesChannel(
        404, "NOT_FOUND - no " + exchange("x"), it -> it.exchangeBind("x", "amq.direct", ""));
    assertThat(channel.queueUnbind("q", "x", "")).isNotNull();
    assertThat(channel.exchangeUnbind("y", "x", "")).isNotNull();
  }

  @Test
  void aBindingIsKnownByItsKeyAndArgumentsInAnyOrder() throws Exception {
    declare("q");
    channel.queueBind("q", "amq.direct", "k", table("a", 1, "b", 2));
    channel.queueBind("q", "amq.direct", "k", table("a", 1, "b", 2));
    channel.queueUnbind("q", "amq.direct", "k");
    publish("amq.direct", "k", "still bound");
    channel.queueUnbind("q", "amq.direct", "k", table("b", 2, "a", 1));
    publish("amq.direct", "k", "unbound");
    assertThat(drain("q")).containsExactly("still bound");
  }

  @Test
  void deletingAnExchangeRemovesTheBindingsOnBothSides() throws Exception {
    channel.exchangeDeclare("x", "fanout");
    declareBound("old", "x", "");
    channel.exchangeBind("x", "amq.fanout", "");
    channel.exchangeDelete("x");
    channel.exchangeDeclare("x", "fanout");
    declareBound("new", "x", "");
    publish("amq.fanout", "", "through");
    publish("x", "", "straight");
    assertThat(drain("old")).isEmpty();
    assertThat(drain("new")).containsExactly("straight");
  }

  @Test
  void noWaitMethodsActWithoutAnAnswer() throws Exception {
    channel.exchangeDeclareNoWait("x", "fanout", true, false, false, null);
    channel.queueDeclareNoWait("q", true, false, false, null);
    channel.queueBindNoWait("q", "x", "", null);
    channel.exchangeBindNoWait("x", "amq.fanout", "", null);
    channel.basicPublish("amq.fanout", "", null, "bound".getBytes(UTF_8));
    channel.exchangeUnbindNoWait("x", "amq.fanout", "", null);
    channel.basicPublish("amq.fanout", "", null, "unbound".getBytes(UTF_8));
    assertThat(drain("q")).containsExactly("bound");
    channel.queueDeleteNoWait("q", false, false);
    channel.exchangeDeleteNoWait("x", false);
    channel.basicQos(0);
    assertThat(List.of(queueExists("q"), exchangeExists("x"))).containsOnly(false);
  }
}
