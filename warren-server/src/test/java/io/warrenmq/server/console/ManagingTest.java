package io.warrenmq.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ManagingTest extends InBrowser {
  @Test
  void anExchangeAndAQueueAreDeclaredBoundAndUnbound() throws Exception {
    page.logInAt("exchanges");
    page.click("Declare an exchange");
    page.fill("Name", "amq.mine");
    page.click("Declare");
    page.awaitText("dialog [role=alert]", "reserved");
    page.fill("Name", "orders");
    page.submit("Declare");
    page.awaitTexts("h1", "orders");

    page.go("queues");
    page.click("Declare a queue");
    page.fill("Name", "mail");
    page.submit("Declare");
    page.awaitTexts("h1", "mail");
    page.click("Bind");
    page.fill("From the exchange", "orders");
    page.fill("Routing key", "order.#");
    page.submit("Bind");
    publishOrder();
    assertThat(bodiesIn("mail")).hasSize(1);

    page.click("Unbind");
    page.awaitText("dialog", "mail will no longer get messages from orders");
    page.submit("Unbind");
    publishOrder();
    assertThat(bodiesIn("mail")).hasSize(1);

    page.go("exchanges", "/", "orders");
    page.click("Delete");
    page.submit("Delete");
    page.awaitText("tbody", "amq.topic");
    assertThat(page.texts("tbody a")).doesNotContain("orders");
  }

  private void publishOrder() throws Exception {
    channel.basicPublish("orders", "order.created", null, new byte[0]);
    channel.waitForConfirmsOrDie();
  }

  @Test
  void nothingIsPurgedOrDeletedWithoutAYes() throws Exception {
    declare("mail");
    send("mail", "a", "b");
    page.logInAt("queues", "/", "mail");

    page.click("Purge");
    page.awaitText("dialog", "every ready message in mail, 2 at present");
    page.press(Keys.ENTER);
    page.awaitTexts("dialog");
    page.click("Delete");
    page.awaitText("dialog", "with its bindings and 2 messages");
    page.submit("Cancel");
    assertThat(bodiesIn("mail")).containsExactly("a", "b");

    page.click("Purge");
    page.awaitText("dialog", "Purge this queue?");
    page.submit("Purge");
    assertThat(bodiesIn("mail")).isEmpty();
    page.click("Delete");
    page.awaitText("dialog", "Delete this queue?");
    page.submit("Delete");
    assertThat(management.virtualHost("/").queue("mail")).isEmpty();
  }

  @Test
  void aNewUserSeesOnlyTheVirtualHostThatTheyWereGranted() throws Exception {
    declare("secret");
    page.logInAt("vhosts");
    page.click("Add a virtual host");
    page.fill("Name", "shop");
    page.submit("Add");

    page.go("users");
    page.click("Add a user");
    page.fill("Name", "guest");
    page.fill("Password", "carrots");
    page.click("Add");
    page.awaitText("dialog [role=alert]", "already");
    page.fill("Name", "app");
    page.field("management").click();
    page.submit("Add");
    page.awaitText("tbody tr:first-child", "app", "none");
    page.click("Grant");
    page.field("Virtual host").sendKeys("shop");
    page.submit("Grant");
    page.awaitText("tbody tr:first-child", "shop", "everything");

    page.click("Log out");
    page.logIn("app", "carrots");
    page.awaitText("main", "for administrators only");
    assertThat(page.texts("nav a")).doesNotContain("Users", "Virtual hosts");
    page.click("Queues");
    page.click("Declare a queue");
    page.fill("Name", "carts");
    page.submit("Declare");
    assertThat(management.virtualHost("shop").queue("carts")).isPresent();
    page.go("queues");
    page.awaitTexts("tbody a", "carts");
  }

  @Test
  void usersAccessAndVirtualHostsAreRemovedAfterAQuestion() {
    management.addVirtualHost("shop");
    management.putUser("app", "carrots");
    management.setPermissions("app", "shop", "", "^orders$", ".*");

    page.logInAt("users");
    page.awaitText("tbody tr:first-child", "configure nothing", "write ^orders$");
    page.click("Edit");
    page.field("monitoring").click();
    page.submit("Save");
    page.awaitText("tbody tr:first-child", "monitoring");
    page.click("Revoke access to shop");
    page.submit("Revoke");
    page.awaitText("tbody tr:first-child", "none");
    page.click("Delete");
    page.awaitText("dialog", "app loses all access");
    page.submit("Delete");
    page.awaitText("tbody tr:first-child", "guest");

    page.go("vhosts");
    page.clickOn("tbody tr:nth-child(2) button");
    page.awaitText("dialog", "This destroys shop");
    page.submit("Delete");
    assertThat(management.virtualHosts()).containsExactly("/");
  }
}
