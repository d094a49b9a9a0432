package io.warrenmq.server.console;

import static io.warrenmq.server.console.Page.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.peers.LoopbackProxy;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WatchingTest extends InBrowser {
  private static final String NAMES = "tbody td:first-child a";

  @Test
  void chartsFollowRatesAndDepths() throws Exception {
    declare("mail");
    page.logInAt();
    page.awaitTexts("[aria-label=Depth] .legend b", "0", "0");
    Object emptyChart = page.script("return document.querySelector('canvas').toDataURL()");

    eventually()
        .untilAsserted(() -> {
          send("mail", "hello");
          assertThat(page.texts("[aria-label=Rates] .legend b").getFirst()).matches("[1-9].*/s");
        });
    assertThat(page.texts("[aria-label=Depth] .legend b").getFirst()).matches("[1-9].*");
    assertThat(page.script("return document.querySelector('canvas').toDataURL()"))
        .isNotEqualTo(emptyChart);
    page.awaitText("[aria-label='Deepest queues']", "mail");
    assertThat(
            page.script(
                "return performance.getEntriesByType('resource')"
                    + ".every(({name}) => name.startsWith(location.origin + '/'))"))
        .as("everything comes from the broker")
        .isEqualTo(true);
  }

  @Test
  void tenThousandQueuesArePagedSortedAndSearched() throws Exception {
    channel.exchangeDeclare("devices", "direct");
    for (int i = 0; i < 10_000; i++) {
      String queue = "device.%04d".formatted(i);
      channel.queueDeclareNoWait(queue, false, true, false, Map.of());
      channel.queueBindNoWait(queue, "devices", queue, Map.of());
    }
    send("device.7777", "a", "b");

    page.logInAt("queues");
    page.awaitText("main footer", "1–50 of 10,000 queues");
    assertThat(page.texts(NAMES)).hasSize(50).startsWith("device.0000");
    page.click("Next");
    page.awaitTexts("tbody tr:first-child a", "device.0050");
    page.click("Ready");
    page.awaitTexts("tbody tr:first-child a", "device.7777");
    page.search("9998");
    page.awaitTexts(NAMES, "device.9998");
    page.driver().navigate().refresh();
    page.awaitTexts(NAMES, "device.9998");
    page.search("zebra");
    page.awaitText(".empty", "No queue matches");

    page.go("topology");
    page.awaitText("main", "These are 60 of 10,001");
    page.search("9998");
    page.awaitTexts(".node .name", "devices", "device.9998");
  }

  @Test
  void exchangesConsumersAndConnectionsAreSearched() throws Exception {
    channel.exchangeDeclare("orders", "topic");
    declare("mail");
    declare("billing");
    channel.basicConsume("mail", false, "mailer", (_, _) -> {}, _ -> {});
    channel.basicConsume("billing", false, "biller", (_, _) -> {}, _ -> {});
    var reports = connect("reports");

    page.logInAt("exchanges");
    page.search("ord");
    page.awaitTexts(NAMES, "orders");

    page.go("consumers");
    page.awaitTexts(NAMES, "billing", "mail");
    page.search("mail");
    page.awaitTexts("tbody code", "mailer");

    page.go("connections");
    page.search("repo");
    page.awaitTexts(NAMES, "reports");
    page.click("reports");
    page.click("Close");
    page.submit("Close it");
    eventually().until(() -> !reports.isOpen());
    assertThat(connection.isOpen()).isTrue();
  }

  @Test
  void thePictureShowsWhereARoutingKeyWouldGo() throws Exception {
    channel.exchangeDeclare("unrouted", "fanout");
    channel.exchangeDeclare(
        "orders", "topic", true, false, Map.of("alternate-exchange", "unrouted"));
    channel.exchangeDeclare("audit", "fanout");
    channel.exchangeBind("audit", "orders", "order.#");
    channel.exchangeBind("orders", "audit", "a.cycle");
    for (String[] binding :
        new String[][] {
          {"mail", "orders", "order.*"},
          {"refunds", "orders", "refund.*"},
          {"archive", "audit", ""},
          {"lost", "unrouted", ""}
        }) {
      declare(binding[0]);
      channel.queueBind(binding[0], binding[1], binding[2]);
    }

    page.logInAt("exchanges", "/", "orders");
    page.click("Try a routing key");
    page.awaitText(".edge-label", "order.*", "refund.*", "order.#", "a.cycle", "unrouted");
    assertThat(page.texts(".node")).hasSize(7);

    page.fill("Routing key", "order.created");
    page.click("Trace");
    page.awaitText("form .notice", "It would reach 2 queues");
    page.awaitTexts(".node.taken .name", "audit", "orders", "archive", "mail");

    page.fill("Routing key", "invoice.sent");
    page.click("Trace");
    page.awaitTexts(".node.taken .name", "orders", "unrouted", "lost");
    assertThat(management.virtualHost("/").queues())
        .allMatch(queue -> bodiesIn(queue.name()).isEmpty());
  }

  @Test
  void anAlarmAMissingQueueAndASilentBrokerAreExplained() throws Exception {
    try (LoopbackProxy proxy = LoopbackProxy.to(server.url().getPort())) {
      page = new Page(page.driver(), URI.create("http://127.0.0.1:" + proxy.port() + "/"));
      management.blockPublishers("maintenance");
      page.logInAt("queues", "/", "gone");
      page.awaitText("main", "Publishers are blocked", "maintenance", "Nothing here");

      proxy.refuse();
      proxy.cut();
      page.go("queues");
      page.awaitText("[role=alert]", "The broker does not answer.");
      proxy.resume();
      page.awaitText(".empty", "No queues yet");
      page.awaitTexts("[role=alert]");
    }
  }
}
