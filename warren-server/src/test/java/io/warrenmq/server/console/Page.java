package io.warrenmq.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The console as a user meets it: by the words on its buttons and fields. Every step waits. */
record Page(ChromeDriver driver, URI url) {
  private static final String FIND_BY_TEXT =
      """
      const [selector, text] = arguments;
      const scope = document.querySelector('dialog[open]') ?? document;
      return [...scope.querySelectorAll(selector)]
          .find(each => (each.ariaLabel ?? each.textContent) === text && each.checkVisibility());
      """;

  static ConditionFactory eventually() {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(30))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  /** Loads the console at an address such as {@code "queues", "/", "orders"}, and logs in. */
  void logInAt(String... address) {
    load(address);
    logIn("guest", "guest");
    awaitText("nav", "Queues");
  }

  void load(String... address) {
    driver.get(url + fragment(address));
  }

  void logIn(String user, String password) {
    fill("User name", user);
    fill("Password", password);
    click("Log in");
  }

  void go(String... address) {
    script(
        """
        const [fragment] = arguments;
        return location.hash === fragment || new Promise(arrived => {
          addEventListener('hashchange', () => arrived(true), {once: true});
          location.hash = fragment;
        });
        """,
        fragment(address));
  }

  private static String fragment(String... address) {
    return Arrays.stream(address)
        .map(part -> URLEncoder.encode(part, UTF_8).replace("+", "%20"))
        .collect(Collectors.joining("/", "#/", ""));
  }

  /** Clicks the first button or link with that label; in the dialog, if one is open. */
  void click(String label) {
    eventually().untilAsserted(() -> withText("a, button, summary", label).click());
  }

  void clickOn(String selector) {
    eventually().untilAsserted(() -> driver.findElement(By.cssSelector(selector)).click());
  }

  /** Submits the dialog, and waits until the broker has accepted it. */
  void submit(String label) {
    click(label);
    awaitTexts("dialog");
  }

  void fill(String label, String text) {
    WebElement field = field(label);
    field.clear();
    field.sendKeys(text);
  }

  WebElement field(String label) {
    return eventually()
        .until(
            () -> (WebElement) script("return arguments[0]?.control", find("label", label)),
            Objects::nonNull);
  }

  void search(String text) {
    WebElement box = driver.findElement(By.cssSelector("input[type=search]"));
    box.clear();
    box.sendKeys(text);
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  String focused() {
    return (String)
        script("const it = document.activeElement; return it.ariaLabel ?? it.textContent");
  }

  List<String> texts(String selector) {
    Object found =
        script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
            selector);
    return ((List<?>) found).stream().map(String::valueOf).toList();
  }

  /** Waits until the elements hold just these texts, in this order. */
  void awaitTexts(String selector, String... expected) {
    eventually().untilAsserted(() -> assertThat(texts(selector)).containsExactly(expected));
  }

  /** Waits until each of these is somewhere in the elements' text. */
  void awaitText(String selector, String... parts) {
    eventually()
        .untilAsserted(() -> assertThat(String.join("\n", texts(selector))).contains(parts));
  }

  Object script(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Sets the system's colour scheme, to light or dark. */
  void prefer(String scheme) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  /** What the browser has logged since the last call, but for calls that the API refused. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(line -> !line.matches("\\S+/api/\\S+ - Failed to load resource: .*(40\\d|net::).*"))
        .toList();
  }

  private WebElement withText(String selector, String text) {
    WebElement found = find(selector, text);
    assertThat(found).as("\"%s\" in %s", text, selector).isNotNull();
    return found;
  }

  private WebElement find(String selector, String text) {
    return (WebElement) script(FIND_BY_TEXT, selector, text);
  }
}
