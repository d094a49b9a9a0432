package io.warrenmq.server.console;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The headless Chromium that the tests share. It can reach nothing but loopback. */
record Chromium(ChromeDriver driver) implements AutoCloseable {
  static Chromium start() {
    Optional<File> browser = onPath("chromium", "chromium-browser", "google-chrome", "chrome");
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        browser.isPresent() && driver.isPresent(), "needs chromium and chromedriver on PATH");

    ChromeOptions options = new ChromeOptions().setBinary(browser.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox"); // As root, Chromium does not start otherwise.
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "WARNING"));
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build();
    return new Chromium(new ChromeDriver(service, options));
  }

  private static Optional<File> onPath(String... programs) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(directory -> Arrays.stream(programs).map(name -> Path.of(directory, name)))
        .flatMap(path -> Stream.of(path, Path.of(path + ".exe")))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
