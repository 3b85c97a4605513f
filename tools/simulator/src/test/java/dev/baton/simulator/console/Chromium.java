package dev.baton.simulator.console;

import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.baton.shared.io.SearchPath;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The Chromium on {@code PATH}, which can reach only 127.0.0.1. One thread at a time may use it.
 */
final class Chromium implements AutoCloseable {
  /** It may run at the lowest priority on a busy machine. Only a failure waits for this long. */
  private static final double PATIENCE_MS =
      Duration.ofSeconds(Long.getLong("baton.patience", 300)).toMillis();

  private static final List<String> FLAGS =
      List.of(
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
          "--no-proxy-server",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-gpu",
          "--disable-software-rasterizer");

  private final Playwright playwright;
  private final BrowserContext profile;

  Chromium() {
    Path chromium = program("chromium");
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_NODEJS_PATH",
            program("node").toString(),
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1");
    playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    try {
      Browser browser =
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(chromium)
                      .setArgs(FLAGS)
                      .setTimeout(PATIENCE_MS));
      profile = browser.newContext();
      profile.setDefaultTimeout(PATIENCE_MS);
      PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
      profile.clock().install();
      // Neither a slow machine nor a jump of the clock may pass for an API that does not answer.
      profile.addInitScript("AbortSignal.timeout = () => new AbortController().signal");
    } catch (RuntimeException e) {
      playwright.close();
      throw e;
    }
  }

  Page newPage() {
    return profile.newPage();
  }

  @Override
  public void close() {
    playwright.close();
  }

  private static Path program(String name) {
    return SearchPath.in(System.getenv())
        .find(name)
        .orElseGet(() -> abort(name + " is not on PATH: the console cannot be tried in a browser"));
  }
}
