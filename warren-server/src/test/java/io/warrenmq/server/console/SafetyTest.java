package io.warrenmq.server.console;

import static io.warrenmq.server.console.Page.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Connection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SafetyTest extends InBrowser {
  /** Markup, and every character that means something in an address. */
  private static final String ODD = "\"'><img src=x onerror=alert(1)><u>a/b?c#d%2F+e&f\\ ü";

  @Test
  void namesAndBodiesStayText() throws Exception {
    management.addVirtualHost(ODD);
    management.putUser(ODD, "carrots", "<u>");
    channel.exchangeDeclare(ODD, "direct");
    declare(ODD, Map.of(ODD, ODD));
    channel.queueBind(ODD, ODD, ODD);
    Map<String, Object> headers =
        Map.of(ODD, ODD, "warren-parked-queue", ODD + "2", "warren-parked-reason", ODD);
    BasicProperties properties =
        new BasicProperties.Builder().contentType("text/html").headers(headers).build();
    channel.basicPublish(ODD, ODD, properties, ODD.getBytes(UTF_8));
    send(ODD, "{\"<u>\":\"<img src=x>\"}");
    declare("mail");
    try (Connection odd = connect(ODD)) {
      odd.createChannel().basicConsume("mail", false, ODD, (_, _) -> {}, _ -> {});

      page.logInAt();
      expectAsText("tbody");
      for (String section :
          List.of("exchanges", "parked", "connections", "consumers", "users", "vhosts", "queues")) {
        page.go(section);
        expectAsText("tbody");
      }
    }
    page.click(ODD);
    page.clickOn(".message:nth-child(2) summary");
    page.clickOn(".message:nth-child(1) summary");
    page.awaitTexts("pre", ODD, "{\n  \"<u>\": \"<img src=x>\"\n}");
    expectAsText(".message .facts");

    page.go("topology");
    page.field("Exchange");
    page.clickOn("option[value='/']");
    expectAsText(".node");
    expectAsText(".edge-label");

    page.go("queues", "/", ODD);
    page.click("Unbind");
    expectAsText("dialog");
    page.submit("Unbind");
    page.click("Delete");
    expectAsText("dialog");
    page.submit("Delete");
    expectAsText("#toasts");
    assertThat(management.virtualHost("/").queue(ODD)).isEmpty();
  }

  private void expectAsText(String selector) {
    page.awaitText(selector, ODD);
    assertThat(page.texts("u, img:not(.brand img)")).isEmpty();
  }

  @Test
  void aNameOfDotsNeverActsOnAnotherQueue() throws Exception {
    // Purging "." would be sent as the request that deletes "contents".
    declare(".");
    declare("contents");
    page.logInAt("queues", "/", ".");
    page.click("Purge");
    page.awaitText("#toasts", "A browser cannot address the name");
    assertThat(management.virtualHost("/").queues()).hasSize(2);
  }

  @Test
  void thePolicyIsInForceAndAViolationWouldBeSeen() {
    page.load();
    page.field("Password");
    page.script("document.body.setAttribute('style', 'color: red')");
    eventually()
        .until(page::complaints, lines -> lines.toString().contains("Content Security Policy"));
  }

  @Test
  void aWrongPasswordIsRefusedAndAnEndedLoginAsksAgain() {
    management.putUser("operator", "carrots", "monitoring");
    page.load("queues");
    page.logIn("operator", "turnips");
    page.awaitText("[role=alert]", "password");
    assertThat(page.texts("nav")).isEmpty();
    page.logIn("operator", "carrots");
    page.awaitTexts("h1", "Queues");

    management.deleteUser("operator");
    page.awaitText("form", "Your login has ended");
  }
}
