package io.warrenmq.server.console;

import static io.warrenmq.server.console.Page.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ComfortTest extends InBrowser {
  /** The lowest contrast, as WCAG 2 defines it, of any colour of text on any background. */
  private static final String LOWEST_CONTRAST =
      """
      const luminance = (name) => {
        document.head.style.color = `var(--${name})`;
        const [r, g, b] = getComputedStyle(document.head).color.match(/\\d+/g)
            .map(v => v / 255).map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const texts = ['ink', 'muted', 'accent', 'blue', 'amber', 'red', 'violet'].map(luminance);
      const grounds = ['page', 'side', 'surface', 'sunken', 'on-accent'].map(luminance);
      return Math.min(...texts.flatMap(t => grounds.map(g => Math.max(t / g, g / t))));
      """;

  @Test
  void theKeyboardAloneFindsAQueueAndPublishesToIt() throws Exception {
    for (String queue : List.of("billing", "mail.eu", "mail.us")) {
      declare(queue);
    }
    page.load();
    page.field("User name");
    page.press("guest", Keys.TAB, "guest", Keys.ENTER);
    page.awaitTexts("h1", "Overview");
    page.press("?");
    page.awaitText("dialog", "Keyboard shortcuts");
    page.press(Keys.ESCAPE, "gq");
    page.awaitTexts("h1", "Queues");
    page.press("/mail");
    page.awaitTexts("tbody a", "mail.eu", "mail.us");
    page.press(Keys.DOWN, Keys.DOWN);
    assertThat(page.focused()).isEqualTo("mail.us");

    declare("mail.asia");
    page.awaitTexts("tbody a", "mail.asia", "mail.eu", "mail.us");
    assertThat(page.focused()).as("focus after an update").isEqualTo("mail.us");

    page.press(Keys.ENTER);
    page.awaitTexts("h1", "mail.us");
    page.press(Keys.TAB, Keys.ENTER, "hello", Keys.TAB, Keys.ENTER);
    page.awaitTexts(".message pre", "hello");
    assertThat(page.focused()).isEqualTo("Publish");
  }

  @Test
  void theThemeFollowsTheSystemUntilOneIsChosenAndBothAreReadable() {
    page.logInAt();
    String light = readableBackground();
    page.prefer("dark");
    assertThat(readableBackground()).isNotEqualTo(light);

    page.click("Switch between light and dark");
    page.driver().navigate().refresh();
    page.awaitTexts("h1", "Overview");
    assertThat(readableBackground()).isEqualTo(light);
  }

  private String readableBackground() {
    assertThat(((Number) page.script(LOWEST_CONTRAST)).doubleValue()).isGreaterThan(4.5);
    return (String) page.script("return getComputedStyle(document.body).backgroundColor");
  }

  @Test
  void aPhoneNeedsNoSidewaysScrollingEvenForLongNames() throws Exception {
    String name = "x".repeat(255);
    declare(name);
    send(name, "y".repeat(5000));
    page.resize(375, 700);
    page.logInAt();
    for (String[] address : new String[][] {{}, {"queues"}, {"topology"}, {"queues", "/", name}}) {
      page.go(address);
      page.awaitText("tbody, .node", name);
      eventually()
          .untilAsserted(() ->
              assertThat(page.script("return document.documentElement.scrollWidth > innerWidth"))
                  .isEqualTo(false));
    }
  }
}
