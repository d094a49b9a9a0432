package io.warrenmq.server.console;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.OutputType;

/** Takes the picture in the docs. It runs only when named: {@code -Dtest=ConsoleScreenshot}. */
class ConsoleScreenshot extends InBrowser {
  @Test
  void theOverviewOfABusyShop() throws Exception {
    try (Shop shop = new Shop(server.broker().uri())) {
      page.resize(1360, 900);
      page.logInAt();
      shop.trade(110);
      byte[] picture = page.driver().getScreenshotAs(OutputType.BYTES);
      page.awaitText("main", "dead-lettered", "analytics");
      Files.write(Path.of("..", "docs", "images", "console.png"), picture);
    }
  }
}
